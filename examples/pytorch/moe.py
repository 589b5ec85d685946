"""Dispatch and combine for a mixture of experts: 128 tokens on each PE, of 7168 bf16, to 8 of 256 experts each.

    torchrun --standalone --nproc-per-node 2 moe.py [--peer]

It needs nvcc, and the GPUs of one host. One CUDA graph is checked with even, uneven and empty experts. The kernels
are then timed beside a copy of their bytes and, with --peer, PyTorch's all_to_all_vdev on NVSHMEM.
"""

import argparse
import os
from functools import partial

import symra
import torch
import torch.distributed as dist
from common import Call, captured, expect, race, repeated, say, use_device
from moe_exchange import EXPERTS, HIDDEN, TOKENS, TOP_K, Exchange
from torch import Tensor

ROUTINGS = ["uneven", "all to the first experts", "padded", "no tokens", "even"]
CALLS = 200


def batch_of(pe: int, routing: str) -> tuple[Tensor, Tensor, Tensor]:
    """A PE's tokens, their experts and the experts' weights. Any PE can work out any other's."""
    random = torch.Generator().manual_seed(pe * len(ROUTINGS) + ROUTINGS.index(routing))
    tokens = torch.randn(TOKENS, HIDDEN, generator=random).bfloat16()
    scores, experts = torch.rand(TOKENS, EXPERTS, generator=random), torch.arange(EXPERTS)
    if routing == "uneven":
        scores *= (experts % 3 == 1) * (1 + experts / 64)
    elif routing == "all to the first experts":
        scores *= experts < TOP_K
    choices = scores.topk(TOP_K).indices
    if routing == "padded":
        choices[37 * pe % TOKENS :] = -1
        choices[::5, 3] = -1
    elif routing == "no tokens":
        choices[:] = -1
    return tokens, choices, torch.rand(TOKENS, TOP_K, generator=random)


def factor_of(experts: Tensor) -> Tensor:
    """Each expert multiplies by a number of its own, which bf16 holds exactly."""
    return ((experts + 1) / 128).bfloat16()


def arrivals(batches: list[tuple[Tensor, Tensor, Tensor]], first: int, count: int) -> tuple[Tensor, Tensor]:
    """The rows that some experts must get, and how many each."""
    tokens, choices = (torch.cat([batch[part] for batch in batches]) for part in (0, 1))
    experts, order = choices.flatten().sort(stable=True)
    is_here = (experts >= first) & (experts < first + count)
    return tokens[order[is_here] // TOP_K], torch.bincount(experts[is_here] - first, minlength=count)


def check(exchange: Exchange, gpu: symra.Gpu, inputs: list[Tensor]) -> None:
    tokens, choices, weights = inputs
    first, combined = dist.get_rank() * exchange.experts_per_pe, torch.empty_like(tokens)
    numbers, arrived = torch.arange(len(exchange.rows), device=tokens.device), torch.empty_like(exchange.rows)

    def layer() -> None:
        exchange.dispatch(tokens, choices)
        arrived.copy_(exchange.rows)
        experts = first + torch.searchsorted(exchange.sizes.cumsum(0), numbers, right=True)
        exchange.rows.mul_(factor_of(experts)[:, None])
        exchange.combine(weights, combined)

    replay = captured(layer)
    for routing in ROUTINGS:
        batches = [batch_of(pe, routing) for pe in range(dist.get_world_size())]
        for tensor, values in zip(inputs, batches[dist.get_rank()], strict=True):
            tensor.copy_(values)
        rows, sizes = arrivals(batches, first, exchange.experts_per_pe)
        results = (tokens[:, None] * factor_of(choices)[..., None]).float()
        sums = (results * (weights * (choices >= 0))[..., None]).sum(1)
        # The first replay meets the last routing's rows, and the later ones PEs that run ahead of each other.
        for replays in (1, 20):
            repeated(replay, replays)()
            gpu.synchronize()
            expect(exchange.sizes.tolist() == sizes.tolist(), f"the experts' sizes, {routing}")
            expect(torch.equal(arrived[: len(rows)].cpu(), rows), f"the dispatched rows, {routing}")
            expect(torch.allclose(combined.float(), sums, rtol=2**-7, atol=1e-4), f"the combined tokens, {routing}")
        say(f"right with the routing '{routing}'")


def copies(rows: int, device: torch.device) -> dict[str, Call]:
    source, target = torch.zeros(2, rows, HIDDEN // 2, device=device)
    return {"copy_": partial(target.copy_, source), "a copying kernel": partial(torch.neg, source, out=target)}


def time_the_peer(tokens: Tensor, choices: Tensor, experts_per_pe: int) -> float:
    """Only the exchange is timed, of rows that are already copied for each choice and sorted."""
    import torch.distributed._symmetric_memory as symm

    ranks, name = dist.get_world_size(), dist.group.WORLD.group_name
    # Its quickest setting on a shared H100: about 256 blocks in all.
    os.environ.setdefault("TORCH_SYMMMEM_NBLOCKS", str(ranks << (max(256 // ranks**2, 1).bit_length() - 1)))
    symm.set_backend("NVSHMEM")

    def symmetric(values: Tensor) -> Tensor:
        tensor = symm.empty(values.shape, dtype=values.dtype, device=values.device)
        symm.rendezvous(tensor, name)
        return tensor.copy_(values)

    experts, order = choices.flatten().sort(stable=True)
    source = symmetric(tokens[order // TOP_K])
    splits = symmetric(torch.bincount(experts // experts_per_pe, minlength=ranks))
    rows = symmetric(source.new_zeros(ranks * len(source), HIDDEN))
    # A quick PE's next call would overwrite a table that a slow one still reads.
    tables = [symmetric(splits.new_zeros(2, ranks)) for _ in range(2)]

    def calls() -> None:
        for call in range(CALLS):
            torch.ops.symm_mem.all_to_all_vdev(source, rows, splits, tables[call % 2], name)

    seconds = race({"peer": captured(calls)}, turns=7)["peer"]
    first = dist.get_rank() * experts_per_pe
    expected = torch.cat([arrivals([batch_of(pe, "even")], first, experts_per_pe)[0] for pe in range(ranks)])
    expect(torch.equal(rows[: len(expected)].cpu(), expected), "the rows of all_to_all_vdev")
    return seconds / CALLS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--peer", action="store_true", help="also time PyTorch's all_to_all_vdev")
    args = parser.parse_args()

    device = use_device("cuda")
    dist.init_process_group("gloo")
    sharing = -(-dist.get_world_size() // torch.cuda.device_count())
    # Under it, each process sees only its share of the SMs.
    is_limited = "CUDA_MPS_ACTIVE_THREAD_PERCENTAGE" in os.environ
    if args.peer and sharing > 1 and not is_limited:
        raise SystemExit(f"on a shared GPU, NVSHMEM needs CUDA_MPS_ACTIVE_THREAD_PERCENTAGE={100 // sharing}")
    with symra.from_process_group(timeout=60) as world:
        gpu = world.open_gpu(device.index)
        # A block takes a whole SM, and all PEs must take the same number.
        sms = torch.cuda.get_device_properties(device).multi_processor_count
        blocks = torch.tensor(sms if is_limited else max(sms // sharing, 1))
        dist.all_reduce(blocks, dist.ReduceOp.MIN)
        exchange = Exchange(world, gpu, int(blocks))
        inputs = [tensor.to(device) for tensor in batch_of(world.my_pe, "even")]
        # It ends with the even routing, which is the one to time.
        check(exchange, gpu, inputs)

        tokens, choices, weights = inputs
        combined = torch.empty_like(tokens)

        def both() -> None:
            exchange.dispatch(tokens, choices)
            exchange.combine(weights, combined)

        ways = {"dispatch": partial(exchange.dispatch, tokens, choices), "both": both}
        floors = copies(sharing * TOKENS * TOP_K, device)
        graphs = {name: captured(repeated(call, CALLS)) for name, call in (ways | floors).items()}
        # PE 0 copies for all that share its GPU, and has that to itself.
        if world.my_pe != 0:
            graphs |= dict.fromkeys(floors, lambda: None)
        micros = {name: seconds / CALLS * 1e6 for name, seconds in race(graphs, turns=7).items()}
        gpu.synchronize()
        floor = min(micros[name] for name in floors)
        say(f"a copy of the rows of {sharing} PEs: {floor:.1f} µs")
        for name, time in ("dispatch", micros["dispatch"]), ("combine", micros["both"] - micros["dispatch"]):
            say(f"{name}: {time:.1f} µs, {time / floor:.2f} times the copy")
        say("passed")
        if args.peer:
            say(f"all_to_all_vdev: {time_the_peer(tokens, choices, exchange.experts_per_pe) * 1e6:.1f} µs")
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
