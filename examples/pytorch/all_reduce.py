"""Times `dist.all_reduce` with symra, beside gloo on the host.

    torchrun --standalone --nproc-per-node 2 all_reduce.py [--device cuda] [BYTES...]

On a GPU it times what an eager call costs the host, beside PyTorch's symmetric memory.
"""

import argparse
from functools import partial

import symra
import torch
import torch.distributed as dist
from common import Call, expect, race, repeated, say, use_device


def on_the_host(groups: dict[str, dist.ProcessGroup], size: int) -> None:
    rank, ranks, calls = dist.get_rank(), dist.get_world_size(), max(2, min(100, (16 << 20) // size))
    base, contenders = (torch.arange(size // 4) % 251).float(), {}
    for name, group in groups.items():
        tensor = base + rank
        dist.all_reduce(tensor, group=group)
        expect(torch.equal(tensor, base * ranks + sum(range(ranks))), f"the sum of {size} bytes with {name}")
        # Zeros stay finite however often they are added up.
        contenders[name] = repeated(partial(dist.all_reduce, tensor.zero_(), group=group), calls)
    ours, theirs = (seconds / calls * 1e6 for seconds in race(contenders, turns=9).values())
    say(f"{size:>10} bytes: symra {ours:9.1f} µs, gloo {theirs:9.1f} µs, {theirs / ours:5.1f} times as fast")


def on_a_gpu(group: dist.ProcessGroup, team: symra.GpuTeam, device: torch.device, size: int) -> None:
    import torch.distributed._symmetric_memory as symm

    # Few enough not to fill the queue of launches.
    ranks, calls, name = dist.get_world_size(), 256, dist.group.WORLD.group_name
    source, output = symm.empty(size // 4, device=device).fill_(1), torch.ones(size // 4, device=device)
    symm.rendezvous(source, name)
    one_shot = torch.ops.symm_mem.one_shot_all_reduce_out.default
    contenders: dict[str, Call] = {
        "GpuTeam.all_reduce": partial(team.all_reduce, source.clone(), output),
        "dist.all_reduce with symra": partial(dist.all_reduce, output, group=group),
        "PyTorch's symmetric memory": partial(one_shot, source, "sum", name, output),
    }
    for contender, call in contenders.items():
        output.fill_(1)
        call()
        expect(bool((output == ranks).all()), f"the sum of {size} bytes with {contender}")
    batches = {contender: repeated(call, calls) for contender, call in contenders.items()}
    for contender, seconds in race(batches, turns=9, host_only=True).items():
        say(f"{size:>10} bytes: {seconds / calls * 1e6:6.2f} µs of the host's for {contender}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sizes", nargs="*", type=int, metavar="BYTES")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    args = parser.parse_args()
    if any(size < 16 or size % 16 for size in args.sizes):
        parser.error("a size is a positive multiple of 16")

    device = use_device(args.device)
    dist.init_process_group("gloo")
    group = dist.new_group(backend="symra")
    if device.type == "cpu":
        for size in args.sizes or [16, 4 << 10, 64 << 10, 256 << 10, 1 << 20, 4 << 20, 16 << 20, 64 << 20]:
            on_the_host({"symra": group, "gloo": dist.group.WORLD}, size)
    else:
        with symra.from_process_group() as world:
            gpu = world.open_gpu(device.index)
            team = gpu.team(world)
            for size in args.sizes or [16 << 10]:
                on_a_gpu(group, team, device, size)
            gpu.synchronize()
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
