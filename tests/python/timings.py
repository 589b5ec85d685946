"""Times what a call costs in Python. Start it as a job: `symra run -n 2 python timings.py [--gpu]`.

It prints microseconds: the median of its batches, on the slowest PE. `symra bench ops` has the same for Rust.
"""

import os
import statistics
import sys
import tempfile
import timeit
from collections.abc import Callable

import numpy as np
import symra
import torch

BATCHES = 51


def row(world: symra.World, name: str, call: str, names: dict, calls: int, settle: Callable[[], object]) -> None:
    timer, batches = timeit.Timer(call, globals=names), np.empty(BATCHES)
    for batch in range(BATCHES):
        settle()
        world.barrier()
        batches[batch] = timer.timeit(calls) / calls * 1e6
    settle()
    world.all_reduce(batches, op="max")
    if world.my_pe == 0:
        print(f"{name:45} {statistics.median(batches):8.3f}", flush=True)


def on_the_host(world: symra.World) -> None:
    symmetric = world.alloc(2, "float32")
    names = {"world": world, "to": world.alloc(2, "float32"), "pe": (world.my_pe + 1) % world.n_pes}
    names |= {"symmetric": symmetric, "array": np.ones(2, "float32"), "tensor": torch.ones(2)}
    calls = ["to.put_one(pe, 0, 1.0)", "to.put(pe, symmetric)", "to.put(pe, array)", "to.put(pe, tensor)"]
    for call in [*calls, "world.barrier()"]:
        row(world, call, call, names, 2000, world.quiet)
    assert names["to"].numpy().tolist() == [1, 1]


def on_a_gpu(world: symra.World) -> None:
    """An eager all-reduce of 16 KiB, in batches that are too short to fill the stream."""
    import torch.distributed as dist
    import torch.distributed._symmetric_memory as peer

    def check(name: str, call: str, **names: object) -> None:
        output = torch.zeros(4096, device="cuda")
        row(world, name, call, names | {"output": output}, 128, torch.cuda.synchronize)
        assert bool((output == world.n_pes).all())

    torch.cuda.set_stream(torch.cuda.Stream())
    team, ones = world.open_gpu(0).team(world), torch.ones(4096, device="cuda")
    check("symra, ordinary tensors", "team.all_reduce(ones, output)", team=team, ones=ones)

    os.environ["TORCH_SYMM_MEM_ALLOW_OVERLAPPING_DEVICES"] = "1"
    with tempfile.TemporaryDirectory() as folder:
        path = bytearray(folder.encode())
        world.broadcast(path, 0)
        dist.init_process_group("gloo", f"file://{path.decode()}/store", rank=world.my_pe, world_size=world.n_pes)
        ones = peer.empty(4096, dtype=torch.float32, device=ones.device)
        peer.rendezvous(ones, dist.group.WORLD)
        call, group = torch.ops.symm_mem.one_shot_all_reduce_out.default, dist.group.WORLD.group_name
        check("PyTorch's symmetric memory", "it(ones, 'sum', group, output)", it=call, ones=ones.fill_(1), group=group)
        dist.destroy_process_group()
        world.barrier()


if __name__ == "__main__":
    with symra.init() as world:
        (on_a_gpu if "--gpu" in sys.argv else on_the_host)(world)
