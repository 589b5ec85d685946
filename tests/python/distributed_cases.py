"""What the backend must do on every device and path. Each case runs on all ranks, of which there are at least two."""

import itertools
from collections.abc import Callable
from functools import reduce

import pytest
import symra
import torch
import torch.distributed as dist
from torch import Tensor, nn
from torch.distributed import ReduceOp

CPU = torch.device("cpu")
Case = Callable[[torch.device], None]
CASES: list[Case] = []
# These import much of PyTorch, which takes seconds.
SLOW_CASES: list[Case] = []


def case(function: Case) -> Case:
    CASES.append(function)
    return function


def slow_case(function: Case) -> Case:
    SLOW_CASES.append(function)
    return function


def place() -> tuple[int, int]:
    return dist.get_rank(), dist.get_world_size()


def values(seed: int, shape: int | tuple[int, ...], device: torch.device, dtype: torch.dtype = torch.float32) -> Tensor:
    """Whole numbers from 1 to 5, which every type holds."""
    size = (shape,) if isinstance(shape, int) else shape
    return torch.randint(1, 6, size, generator=torch.Generator().manual_seed(seed)).to(device, dtype)


def assert_same(found: Tensor | list[Tensor], expected: Tensor | list[Tensor]) -> None:
    torch.testing.assert_close(found, expected, rtol=0, atol=0)


def gapped(tensor: Tensor) -> Tensor:
    """The same elements, not contiguous."""
    return torch.stack([tensor, torch.zeros_like(tensor)], -1)[..., 0]


@case
def reductions_take_every_operator_and_type(device: torch.device) -> None:
    rank, size = place()
    numbers = {ReduceOp.SUM: torch.add, ReduceOp.PRODUCT: torch.mul, ReduceOp.MIN: torch.min, ReduceOp.MAX: torch.max}
    bits = {ReduceOp.BAND: torch.bitwise_and, ReduceOp.BOR: torch.bitwise_or, ReduceOp.BXOR: torch.bitwise_xor}
    floats = [torch.float16, torch.bfloat16, torch.float32, torch.float64]
    integers = [torch.bool, torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64]
    pairs = [*itertools.product(numbers.items(), floats + integers), *itertools.product(bits.items(), integers)]
    for (op, combine), dtype in [*pairs, ((ReduceOp.SUM, torch.add), torch.complex64)]:
        inputs = [(values(pe, (size, 9), CPU, torch.int64) - 1).to(dtype) for pe in range(size)]
        expected, whole = reduce(combine, inputs), inputs[rank].to(device, copy=True)
        part = torch.empty_like(whole[0])
        dist.reduce_scatter_tensor(part, whole.view(-1), op)
        dist.all_reduce(whole, op)
        assert_same([whole.cpu(), part.cpu()], [expected, expected[rank]])


@case
def all_reduce_takes_any_length_and_layout(device: torch.device) -> None:
    rank, size = place()
    for shape, layout in itertools.product([(), 0, 1, (3, 5), 700_001], [torch.clone, gapped]):
        tensor = layout(values(rank, shape, device))
        dist.all_reduce(tensor)
        assert_same(tensor, reduce(torch.add, (values(pe, shape, device) for pe in range(size))))


@case
def averages_do_not_overflow(device: torch.device) -> None:
    rank, size = place()
    for dtype, base in (torch.float32, 0), (torch.bfloat16, 0), (torch.float16, 60_000), (torch.int8, 120):
        step = 64 if dtype is torch.float16 else 2
        whole = torch.full((size, 3), base + step * rank, dtype=dtype, device=device)
        part, expected = torch.empty_like(whole[0]), torch.full_like(whole, base + step * (size - 1) // 2)
        dist.reduce_scatter_tensor(part, whole.view(-1), ReduceOp.AVG)
        assert whole[0, 0] == base + step * rank
        dist.all_reduce(whole, ReduceOp.AVG)
        torch.testing.assert_close([whole, part], [expected, expected[0]])


@case
def reduce_changes_only_the_root(device: torch.device) -> None:
    rank, size = place()
    tensor = values(rank, 10, device)
    dist.reduce(tensor, dst=1)
    assert_same(tensor, reduce(torch.add, (values(pe, 10, device) for pe in (range(size) if rank == 1 else [rank]))))


@case
def broadcast_moves_any_type_and_layout(device: torch.device) -> None:
    rank, size = place()
    kinds = [torch.bool, torch.bfloat16, torch.complex64, torch.float8_e4m3fn]
    for root, dtype, shape in itertools.product([0, size - 1], kinds, [(), 0, (7, 3)]):
        tensor = (values(rank, shape, device) - 1).to(dtype)
        dist.broadcast(tensor, root)
        assert tensor.cpu().tolist() == (values(root, shape, CPU) - 1).to(dtype).tolist()
    # The last is contiguous, and yet its stride is not 1.
    for tensor in (
        values(rank, (4, 6), device).T,
        gapped(values(rank, (6, 4), device)),
        values(rank, (1, 4), device)[:, 2],
    ):
        tensor += 10 * rank
        dist.broadcast(tensor, 1)
        assert bool(((tensor > 10) & (tensor < 20)).all())


@case
def all_gather_takes_lists_of_any_lengths_and_works_in_place(device: torch.device) -> None:
    rank, size = place()
    for lengths in [5] * size, [1000 * pe for pe in range(size)]:
        expected = [values(pe, (length, 2), device) for pe, length in enumerate(lengths)]
        outputs = [gapped(torch.zeros_like(tensor)) for tensor in expected]
        dist.all_gather(outputs, gapped(expected[rank]))
        assert_same(outputs, expected)
    stacked = values(0, (size, 50_001), device)
    apart, in_place = gapped(torch.zeros_like(stacked)), torch.zeros_like(stacked)
    in_place[rank] = stacked[rank]
    dist.all_gather_into_tensor(apart, stacked[rank][None])
    dist.all_gather_into_tensor(in_place, in_place[rank][None])
    assert_same([apart, in_place], [stacked, stacked])


@case
def reduce_scatter_takes_lists_of_any_lengths_and_works_in_place(device: torch.device) -> None:
    rank, size = place()
    for lengths in [5] * size, [1000 * pe for pe in range(size)]:
        output = gapped(torch.zeros(lengths[rank], device=device))
        dist.reduce_scatter(output, [values(rank, length, device) for length in lengths], ReduceOp.MAX)
        assert_same(output, reduce(torch.max, (values(pe, lengths[rank], device) for pe in range(size))))
    whole = values(rank, (size, 50_001), device)
    dist.reduce_scatter_tensor(whole[rank], whole.view(-1))
    assert_same(whole[rank], reduce(torch.add, (values(pe, (size, 50_001), device)[rank] for pe in range(size))))


@case
def all_to_all_takes_even_uneven_and_empty_splits(device: torch.device) -> None:
    rank, size = place()
    for rows in (lambda source, to: 4), (lambda source, to: (source + 2 * to) % 3 * 5000), (lambda source, to: 0):
        inputs = [values(rank * size + pe, (rows(rank, pe), 3), device, torch.int16) for pe in range(size)]
        expected = [values(pe * size + rank, (rows(pe, rank), 3), device, torch.int16) for pe in range(size)]
        outputs, single = [torch.zeros_like(tensor) for tensor in expected], torch.zeros_like(torch.cat(expected))
        dist.all_to_all(outputs, inputs)
        dist.all_to_all_single(single, torch.cat(inputs), list(map(len, expected)), list(map(len, inputs)))
        assert_same([*outputs, single], [*expected, torch.cat(expected)])
    output = gapped(torch.zeros(size, 7, device=device))
    dist.all_to_all_single(output, values(rank, (size, 7), device))
    assert_same(output, torch.stack([values(pe, (size, 7), device)[rank] for pe in range(size)]))


@case
def gather_and_scatter_undo_each_other(device: torch.device) -> None:
    rank, size = place()
    for root, shape in (0, ()), (size - 1, (300, 7)):
        parts = [torch.zeros(shape, device=device) for _ in range(size)] if rank == root else None
        dist.gather(values(rank, shape, device), parts, root)
        if parts is not None:
            assert_same(parts, [values(pe, shape, device) for pe in range(size)])
        back = gapped(torch.zeros(shape, device=device))
        dist.scatter(back, parts, root)
        assert_same(back, values(rank, shape, device))


@case
def the_group_itself_takes_bare_tensors(device: torch.device) -> None:
    (rank, size), group = place(), dist.group.WORLD
    greatest, handed, *gathered = torch.full((2 + size, 1), rank, device=device)
    group.allgather(gathered, handed).wait()
    group.allreduce(greatest, ReduceOp.MAX).wait()
    group.broadcast(handed, 1).wait()
    group.barrier().wait()
    assert torch.cat([greatest, handed, *gathered]).tolist() == [size - 1, 1, *range(size)]


@case
def objects_travel(device: torch.device) -> None:
    rank, size = place()
    gathered, handed, sent = [None] * size, [rank], [f"from {rank}"]
    dist.all_gather_object(gathered, "x" * rank)
    dist.broadcast_object_list(handed, 1)
    assert (gathered, handed) == (["x" * pe for pe in range(size)], [1])
    if rank == 0:
        dist.send_object_list(sent, 1)
    elif rank == 1:
        assert (dist.recv_object_list(sent, 0), sent) == (0, ["from 0"])


@case
def parameters_and_inference_tensors_can_be_written(device: torch.device) -> None:
    rank, size = place()
    with torch.inference_mode():
        frozen = gapped(torch.full((4,), 2.0 * rank, device=device))
    for tensor in frozen, nn.Parameter(torch.full((4,), 2.0 * rank, device=device)):
        dist.all_reduce(tensor, ReduceOp.AVG, async_op=True).wait()
        assert tensor.tolist() == [size - 1] * 4


@case
def asynchronous_calls_keep_their_order_among_others(device: torch.device) -> None:
    rank, size = place()
    tensor = torch.ones(100_000, dtype=torch.int64, device=device)
    works = [dist.all_reduce(tensor, async_op=call % 4 != 3) for call in range(10)]
    (doubled,) = works[-1].get_future().then(lambda future: [future.value()[0] * 2]).wait()
    assert doubled.unique().tolist() == [2 * size**10]
    assert all(work.wait() for work in works if work is not None)
    dist.barrier(async_op=True).wait()
    assert works[0].is_completed()


@case
def a_ring_of_long_messages_needs_no_order(device: torch.device) -> None:
    rank, size = place()
    for length, layout in (0, torch.clone), (3, gapped), (1_500_001, torch.clone):
        received = layout(torch.zeros(length, device=device))
        sending = dist.P2POp(dist.isend, layout(values(rank, length, device)), (rank + 1) % size)
        for work in dist.batch_isend_irecv([sending, dist.P2POp(dist.irecv, received, (rank - 1) % size)]):
            work.wait()
        assert_same(received, values((rank - 1) % size, length, device))


@case
def messages_match_by_group_and_tag_and_else_keep_their_order(device: torch.device) -> None:
    rank, length, pair = dist.get_rank(), 400_000, dist.new_group([0, 1])
    routes = [(None, 5), (pair, 5), (None, 6), (None, 5)]
    if rank == 0:
        for number, (group, tag) in enumerate(routes):
            dist.send(values(number, length, device), 1, group, tag)
    elif rank == 1:
        for number in 2, 1, 0, 3:
            received = torch.zeros(length, device=device)
            dist.recv(received, 0, *routes[number])
            assert_same(received, values(number, length, device))


@case
def a_receive_from_any_rank_tells_which(device: torch.device) -> None:
    rank, size = place()
    tensor = torch.full((3,), rank, device=device)
    if rank == 1:
        found = {dist.recv(tensor): tensor.tolist() for _ in range(size - 1)}
        assert found == {pe: [pe] * 3 for pe in range(size) if pe != 1}
    else:
        dist.send(tensor, 1)


@case
def overlapping_subgroups_work(device: torch.device) -> None:
    rank, size = place()
    for members in [[pe, (pe + 1) % size] for pe in range(size)] + [[size - 1]]:
        group = dist.new_group(members)
        if rank in members:
            total, copy = torch.tensor([1 << rank], device=device), torch.tensor([rank], device=device)
            dist.all_reduce(total, group=group)
            dist.broadcast(copy, members[-1], group)
            assert (total.item(), copy.item()) == (sum(1 << pe for pe in members), members[-1])
            dist.destroy_process_group(group)


@case
def bad_arguments_are_named_and_leave_the_group_usable(device: torch.device) -> None:
    rank, size = place()
    four = torch.ones(4, device=device)
    refusals: dict[str, Callable[[], object]] = {
        "an input with 4 of torch.float32 does not match an output with 4": lambda: dist.all_gather_into_tensor(
            four.clone(), four
        ),
        "output with 1 of torch.int32": lambda: dist.reduce_scatter_tensor(four[:1].int(), four.new_ones(size)),
        "a list of 1 tensors": lambda: dist.all_gather([four], four),
        r"4 rows cannot be split as \[9": lambda: dist.all_to_all_single(four.clone(), four, [9] * size, [9] * size),
        "AVG does not apply to bool": lambda: dist.all_reduce(four.bool(), ReduceOp.AVG),
        "(?i)and.* (f32|float32)": lambda: dist.all_reduce(four, ReduceOp.BAND),
        "no rank 99": lambda: dist.isend(four, group_dst=99),
    }
    for message, call in refusals.items():
        with pytest.raises(symra.ArgumentError, match=message):
            call()
    dist.all_reduce(four)
    assert four.tolist() == [size] * 4


def _network(device: torch.device) -> nn.Sequential:
    torch.manual_seed(0)
    return nn.Sequential(nn.Linear(8, 24), nn.Tanh(), nn.Linear(24, 6)).to(device, torch.float64)


def _assert_trains_as_one_process(model: nn.Module, device: torch.device, batch_is_split: bool = True) -> None:
    rank, size = place()
    alone, probe = _network(device), values(99, (2, 8), device, torch.float64)
    for step in range(3):
        batch = values(step, (size, 4, 8), device, torch.float64)
        for network, inputs in (model, batch[rank] if batch_is_split else batch.flatten(0, 1)), (alone, batch):
            network(inputs).square().mean().backward()
            with torch.no_grad():
                for weight in network.parameters():
                    weight -= 0.1 * weight.grad
            network.zero_grad()
    torch.testing.assert_close(model(probe).detach() + 0, alone(probe).detach())
    assert not torch.allclose(alone(probe), _network(device)(probe))


@slow_case
def ddp_trains_as_one_process(device: torch.device) -> None:
    for options in {}, {"find_unused_parameters": True, "gradient_as_bucket_view": True, "bucket_cap_mb": 0.0005}:
        network = _network(device)
        network[0].bias.data += dist.get_rank()
        _assert_trains_as_one_process(nn.parallel.DistributedDataParallel(network, **options), device)


@slow_case
def functional_collectives_work(device: torch.device) -> None:
    from torch.distributed import _functional_collectives as functional

    rank, size = place()
    inputs, group = [values(pe, size, device) for pe in range(size)], dist.group.WORLD
    own, total = inputs[rank], reduce(torch.add, inputs)
    assert_same(functional.all_reduce(own, "sum", group) + 0, total)
    assert_same(functional.broadcast(own, 1, group) + 0, inputs[1])
    assert_same(functional.all_gather_tensor(own, 0, group) + 0, torch.cat(inputs))
    assert_same(functional.reduce_scatter_tensor(own, "sum", 0, group) + 0, total[rank, None])
    assert_same(functional.all_to_all_single(own, None, None, group) + 0, torch.stack(inputs)[:, rank])
    wrapped = functional.all_reduce(own, "sum", group)
    dist.all_reduce(wrapped)
    assert_same(wrapped + 0, total * size)


@slow_case
def tensor_parallelism_trains_as_one_process(device: torch.device) -> None:
    from torch.distributed.tensor.parallel import ColwiseParallel, RowwiseParallel, parallelize_module

    mesh = dist.init_device_mesh(device.type, (1, dist.get_world_size()), mesh_dim_names=("data", "tensor"))
    plan = {"0": ColwiseParallel(), "2": RowwiseParallel()}
    _assert_trains_as_one_process(parallelize_module(_network(device), mesh["tensor"], plan), device, False)


@slow_case
def fully_sharded_data_parallelism_trains_as_one_process(device: torch.device) -> None:
    from torch.distributed.fsdp import fully_shard

    mesh, network = dist.init_device_mesh(device.type, (dist.get_world_size(),)), _network(device)
    for module in network[0], network[2], network:
        fully_shard(module, mesh=mesh)
    _assert_trains_as_one_process(network, device)


def run_on_host(cases: list[Case]) -> None:
    for function in cases:
        function(CPU)
