"""PyTorch's tensors on the host. One job makes all the checks, since importing it takes seconds."""

import gc
import sys

import symra
from jobs import as_job, neighbours, raises, refused, run


def check_views(world, torch):
    left, right = neighbours(world)
    for dtype in (torch.bfloat16, torch.float16, torch.int64, torch.bool, torch.complex64, torch.float8_e4m3fn):
        values = [torch.arange(pe, pe + 6.0).reshape(2, 3).to(dtype) for pe in range(world.n_pes)]
        symmetric = world.alloc(values[0].shape, dtype)
        view, address = symmetric.torch(), symmetric.address
        symmetric[1].put(right, values[world.my_pe][1])
        symmetric.put_nbi(right, values[world.my_pe][:1])
        world.barrier()
        del symmetric
        gc.collect()
        assert world.alloc((2, 3), dtype).address != address == view.data_ptr()
        assert view.dtype == dtype and view.tolist() == values[left].tolist()


def check_collectives(world, torch):
    parts = [torch.randn(1000, generator=torch.Generator().manual_seed(pe)) for pe in range(world.n_pes)]
    for dtype in (torch.bfloat16, torch.float16, torch.float32):
        weights = torch.nn.Parameter(parts[world.my_pe].to(dtype, copy=True))
        world.all_reduce(weights)
        assert torch.equal(weights, sum(part.to(dtype).float() for part in parts).to(dtype))
    scalar = torch.tensor(2)
    world.all_reduce(scalar)
    world.all_reduce(torch.empty(0, 3))
    assert scalar == 2 * world.n_pes


def check_refusals(world, torch):
    class Wrapper(torch.Tensor):
        @classmethod
        def __torch_dispatch__(cls, *_):
            raise NotImplementedError

    pair = torch.tensor([1 + 2j])
    for message, tensor in [
        ("not contiguous", torch.ones(2, 3).T),
        ("not contiguous", torch.ones(1).expand(4)),
        ("lazily", pair.conj()),
        ("lazily", pair.conj().imag),
        ("Wrapper has no elements", torch.Tensor._make_wrapper_subclass(Wrapper, (4,))),
    ]:
        with refused(message):
            world.all_reduce(tensor)
    for tensor in (torch.ones(4, device="meta"), torch.ones(4).to_sparse(), torch.ones(4).to_mkldnn()):
        with raises((symra.ArgumentError, BufferError, RuntimeError)):
            world.all_reduce(tensor)
    with refused("float16 was given for one of bfloat16"):
        world.alloc(4, torch.bfloat16).put(0, torch.ones(4, dtype=torch.float16))


def check_a_region_keeps_the_memory(torch):
    endpoint, tensor, back = symra.Endpoint(), torch.full((1 << 24,), 7, dtype=torch.uint8), bytearray(2)
    region = endpoint.register(tensor)
    tensor.data = torch.zeros(1, dtype=torch.uint8)
    region.read(back, 1 << 23)
    assert back == b"\7\7"


def check_worlds_of_groups(world, torch, folder):
    import torch.distributed as dist

    store = dist.FileStore(f"{folder}/store", world.n_pes)
    dist.init_process_group("gloo", store=store, rank=world.n_pes - 1 - world.my_pe, world_size=world.n_pes)
    makers = [symra.from_process_group, *[lambda: symra.from_store(store, dist.get_rank(), world.n_pes)] * 2]
    for make in makers:
        with make() as made:
            pes = torch.empty(made.n_pes, dtype=torch.int64)
            made.all_gather(torch.tensor([world.my_pe]), pes)
            assert pes.tolist() == [1, 0] and made.my_pe == dist.get_rank()
    alone = dist.new_group([1])
    if dist.get_rank() == 1:
        assert symra.from_process_group(alone).world_pes == [0]
    else:
        with refused("rank -1"):
            symra.from_process_group(alone)
    world.barrier()
    dist.destroy_process_group()


def test_tensors_are_viewed_moved_reduced_or_refused_and_groups_make_worlds(tmp_path):
    assert run(*as_job(2, __file__, tmp_path)) == "checked\n" * 2


if __name__ == "__main__":
    import torch

    with symra.init() as world:
        if world.my_pe == 1:
            # As before PyTorch 2.10.
            del torch.Tensor.__dlpack_c_exchange_api__
        for check in (check_views, check_collectives, check_refusals):
            check(world, torch)
        check_a_region_keeps_the_memory(torch)
        check_worlds_of_groups(world, torch, sys.argv[1])
    print("checked")
