"""Calls on PyTorch's streams. The PEs share the first GPU, and a test of kernels needs nvcc."""

import contextlib
import ctypes
import gc
import subprocess
import tempfile
import threading

import symra
import torch
from jobs import MAPPED, TCP, interrupt_soon, job, neighbours, raises, refused
from test_regions import descriptor_of_pe_0

# Tens of milliseconds, in which work on any other stream would overtake.
DELAY = 50_000_000


def pattern(pe: int, count: int, dtype: torch.dtype) -> torch.Tensor:
    values = torch.randn(count, generator=torch.Generator().manual_seed(pe)) * 9
    return (values if dtype.is_floating_point else values.long()).to(dtype)


@job(2, MAPPED, TCP)
def test_arrays_are_viewed_put_and_got(world):
    gpu, (left, right) = world.open_gpu(0), neighbours(world)
    signals = gpu.alloc(2, "uint64")
    for turn, dtype in enumerate([torch.bfloat16, torch.uint8, torch.float32, torch.int64], 1):
        table = gpu.alloc((3, 5000), dtype)
        view = table.torch()
        assert (view.data_ptr(), view.dtype, view.shape) == (table.address, dtype, (3, 5000))
        assert str(view.device) == table.device == "cuda:0"
        source, back = pattern(world.my_pe, 4000, dtype).cuda(), torch.empty(4000, dtype=dtype, device="cuda")
        table[1].put(right, source, 7)
        gpu.quiet()
        table.get(right, back, 5007)
        signals.signal(right, 1, 1 if turn % 2 else turn, add=turn % 2 == 1)
        signals.wait_until(1, ">=", turn)
        expected = torch.zeros(3, 5000, dtype=dtype)
        expected[1, 7:4007] = pattern(left, 4000, dtype)
        assert torch.equal(view.cpu(), expected) and torch.equal(back.cpu(), source.cpu())
        peer = table[1].peer(right)
        assert (peer is not None) == gpu.is_mapped(right)
        assert peer is None or torch.equal(peer.torch()[7:4007].cpu(), source.cpu())
        gpu.synchronize()


@job(2, MAPPED, TCP)
def test_collectives_take_ordinary_and_symmetric_tensors(world):
    gpu, me = world.open_gpu(0), world.my_pe
    team = gpu.team(world)
    for dtype, count in [(torch.bfloat16, 64), (torch.float32, 300_000), (torch.float16, 1002), (torch.int64, 10)]:
        parts = [pattern(pe, count, dtype) for pe in range(2)]
        total = (parts[0].float() + parts[1].float()).to(dtype)
        for buffer in (torch.empty(count, dtype=dtype, device="cuda"), gpu.alloc(count, dtype).torch()):
            apart = torch.empty_like(buffer)
            team.all_reduce(buffer.copy_(parts[me]), apart, op="max")
            assert torch.equal(apart.cpu(), torch.maximum(*parts)), (dtype, "max")
            team.reduce_scatter(buffer, apart[: count // 2])
            assert torch.equal(apart[: count // 2].cpu(), total.chunk(2)[me]), (dtype, "reduce-scatter")
            team.all_gather(buffer[: count // 2], apart)
            assert torch.equal(apart.cpu(), torch.cat([part.chunk(2)[0] for part in parts])), (dtype, "all-gather")
            team.all_reduce(buffer)
            assert torch.equal(buffer.cpu(), total), (dtype, "sum")
            team.all_to_all(buffer.copy_(parts[me]))
            assert torch.equal(buffer.cpu(), torch.cat([part.chunk(2)[me] for part in parts])), (dtype, "all-to-all")
            team.broadcast(buffer.copy_(parts[me]), root=1)
            assert torch.equal(buffer.cpu(), parts[1]), (dtype, "broadcast")
    team.all_reduce(torch.empty(0, device="cuda"))
    weights = torch.ones(3, device="cuda", requires_grad=True)
    team.all_reduce(weights)
    assert weights.tolist() == [2, 2, 2]


@job(2)
def test_calls_go_to_the_current_stream_or_the_given_one(world):
    team, side = world.open_gpu(0).team(world), torch.cuda.Stream()
    # A kernel's first launch may wait for the GPU.
    tensor = torch.ones(1024, device="cuda").fill_(0)
    torch.cuda._sleep(1)
    for value, given in enumerate([None, side, side.cuda_stream], 1):
        torch.cuda.synchronize()
        with torch.cuda.stream(side):
            torch.cuda._sleep(DELAY)
            tensor.fill_(value)
        with torch.cuda.stream(side) if given is None else contextlib.nullcontext():
            team.all_reduce(tensor, stream=given)
        torch.cuda.synchronize()
        assert tensor.tolist() == [2 * value] * 1024, given


@job(2, MAPPED, TCP)
def test_a_captured_graph_replays_with_new_input_among_eager_calls(world):
    gpu, (left, right) = world.open_gpu(0), neighbours(world)
    team, inbox, garbage = gpu.team(world), gpu.alloc(512, torch.float32), [gpu.alloc(1, int), gpu.team(world)]
    source, graph = torch.zeros(512, device="cuda"), torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        inbox.put(right, source)
        team.barrier()
        total = source * 2
        team.all_reduce(total)
        result = total + inbox.torch()
        team.barrier()
        del garbage
    for turn in range(50):
        source.fill_(turn + world.my_pe)
        graph.replay()
        team.all_reduce(source)
        assert result.tolist() == [2 * (2 * turn + 1) + turn + left] * 512 and source.tolist() == [2 * turn + 1] * 512


@job(2)
def test_memory_is_not_reused_under_a_view_or_a_kernel(world):
    gpu = world.open_gpu(0)
    view = gpu.alloc(1 << 20, torch.float32).torch().fill_(3)
    address = view.data_ptr()
    gc.collect()
    other = gpu.alloc(1 << 20, torch.float32)
    assert other.address != address and bool((view == 3).all())
    torch.cuda._sleep(DELAY)
    view.fill_(4)
    del view
    again = gpu.alloc(1 << 20, torch.float32)
    assert again.address == address and not again.torch().any()
    last = again.torch().fill_(5)
    del again, other, gpu
    world.finalize()
    assert bool((last == 5).all())


@job(2)
def test_wrong_buffers_are_refused_and_harm_no_later_call(world):
    gpu = world.open_gpu(0)
    team, array, good = gpu.team(world), gpu.alloc(4, "float32"), torch.ones(4, device="cuda")
    for message, call in [
        ("is on the host", lambda: team.all_reduce(torch.ones(4))),
        ("is on the host", lambda: array.put(0, torch.ones(4).pin_memory())),
        ("is on a GPU", lambda: world.all_reduce(good)),
        ("is on a GPU", lambda: world.all_reduce(array)),
        ("not contiguous", lambda: team.all_reduce(good[::2])),
        ("float16 was given for one of float32", lambda: array.put(0, good.half())),
        ("4 elements at offset 1 do not fit in 4", lambda: array.get(0, good, 1)),
        ("PE 2 is out of range", lambda: array.put(2, good)),
        ("a signal is a uint64", lambda: array.signal(0, 0, 1)),
        ("waits on a uint64", lambda: array.wait_until(0, "==", 1)),
        ("kernels_only", lambda: gpu.team(world, kernels_only=True).all_reduce(good)),
    ]:
        with refused(message):
            call()
    with raises(TypeError, "cuda:0"):
        array.numpy()
    team.all_reduce(good)
    assert good.tolist() == [2] * 4


@job(2, MAPPED, TCP)
def test_a_tensor_is_registered_and_read_after_an_event(world):
    endpoint, cache = symra.Endpoint(), pattern(0, 1 << 18, torch.float32).cuda()
    torch.cuda.synchronize()
    exported, own = endpoint.register(cache), endpoint.alloc(cache.nbytes, gpu=0)
    descriptor = descriptor_of_pe_0(world, exported)
    if world.my_pe == 1:
        remote = endpoint.import_region(descriptor)
        view, cleared = own.view(torch.float32).torch().fill_(1), torch.cuda.Event()
        torch.cuda._sleep(DELAY)
        view.fill_(0)
        cleared.record()
        endpoint.batch().read(own, remote, [(0, 0, cache.nbytes)]).start(after=cleared).wait(5)
        assert remote.on_gpu and torch.equal(view.cpu(), cache.cpu())
    world.barrier()


KERNEL = """
#include "symra.cuh"
__global__ void send_right(symra::World world, symra::Team all, float* to, const float* from, int n) {
    world.put(symra::Block(), to, from, n, (world.my_pe() + 1) % world.n_pes());
    all.barrier(symra::Block());
}
extern "C" int launch(symra::World* world, symra::Team* all, size_t sizes, float* to, const float* from, int n) {
    if (sizes != sizeof *world + sizeof *all) return -1;
    send_right<<<1, 128>>>(*world, *all, to, from, n);
    return cudaGetLastError();
}
"""


@job(2)
def test_a_kernel_on_the_installed_header_takes_the_handles(world):
    with tempfile.TemporaryDirectory() as folder:
        with open(f"{folder}/kernel.cu", "w") as source:
            source.write(KERNEL)
        flags = ["-arch=native", "-shared", "-Xcompiler", "-fPIC", "-I", symra.include_dir()]
        subprocess.run(["nvcc", *flags, "kernel.cu", "-o", "kernel.so"], cwd=folder, check=True)
        launch = ctypes.CDLL(f"{folder}/kernel.so").launch
    launch.argtypes = [ctypes.c_char_p] * 2 + [ctypes.c_size_t] * 3 + [ctypes.c_int]
    gpu, (left, _) = world.open_gpu(0), neighbours(world)
    team, inbox = gpu.team(world, kernels_only=True), gpu.alloc(1000, "float32")
    own = pattern(world.my_pe, 1000, torch.float32).cuda()
    assert launch(gpu.handle, team.handle, len(gpu.handle + team.handle), inbox.address, own.data_ptr(), 1000) == 0
    team.barrier()
    assert torch.equal(inbox.torch().cpu(), pattern(left, 1000, torch.float32))


@job(2)
def test_ctrl_c_ends_a_wait_for_the_gpu_and_an_abort_ends_its_kernel(world):
    with raises(KeyboardInterrupt), symra.init() as interrupted:
        gpu = interrupted.open_gpu(0)
        gpu.alloc(1, "uint64").wait_until(0, "==", 1)
        interrupt_soon()
        gpu.synchronize()

    aborted = symra.init()
    gpu = aborted.open_gpu(0)
    gpu.alloc(1, "uint64").wait_until(0, "==", 1)
    threading.Timer(0.05, aborted.abort).start()
    with raises(symra.AbortedError):
        gpu.synchronize()
    world.barrier()
    aborted.close()
