"""The `torch.distributed` backend on CUDA tensors. Ranks that share a GPU need MPS."""

import traceback
from pathlib import Path

import pytest
import symra
import torch
import torch.distributed as dist
from distributed_cases import CASES, SLOW_CASES, Case, assert_same, overlapping_subgroups_work, place, values
from ranks import run_ranks


def a_graph_replays_with_new_input_among_eager_calls(device: torch.device) -> None:
    rank, size = place()
    tensor, gathered = torch.zeros(1000, device=device), torch.zeros(size, 1000, device=device)
    dist.all_reduce(tensor)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        dist.all_gather_into_tensor(gathered, tensor[None], async_op=True).wait()
        dist.all_reduce(tensor, dist.ReduceOp.MAX)
    for turn in range(100):
        tensor.fill_(turn + rank)
        graph.replay()
        dist.all_reduce(tensor, async_op=True).wait()
        assert tensor.unique().tolist() == [(turn + size - 1) * size]
        assert gathered[:, -1].tolist() == [turn + pe for pe in range(size)]


def streams_take_turns_on_a_group(device: torch.device) -> None:
    rank, size = place()
    streams, tensors = [torch.cuda.Stream() for _ in range(3)], [values(rank, 300_000, device) for _ in range(12)]
    torch.cuda.synchronize()
    for number, tensor in enumerate(tensors):
        with torch.cuda.stream(streams[number % 3]):
            # Each rank holds back another stream, so that unordered calls would meet the wrong ones.
            torch.cuda._sleep(1_000_000 * (number % 3 == rank % 3))
            dist.all_reduce(tensor.mul_(number))
    torch.cuda.synchronize()
    total = sum(values(pe, 300_000, device) for pe in range(size))
    assert_same(tensors, [total * number for number in range(12)])


def tensors_on_two_devices_are_refused(device: torch.device) -> None:
    with pytest.raises(symra.ArgumentError, match="one device"):
        dist.all_gather_into_tensor(torch.ones(dist.get_world_size()), torch.ones(1, device=device))


def a_first_collective_in_a_capture_is_refused(device: torch.device) -> None:
    tensor, group = torch.ones(1, device=device), dist.new_group()
    with torch.cuda.graph(torch.cuda.CUDAGraph()), pytest.raises(symra.NotCapturableError, match="run one beforehand"):
        dist.all_reduce(tensor.add_(1), group=group)


def subgroups_by_the_hundred_share_a_heap(device: torch.device) -> None:
    tensor = torch.zeros(1, dtype=torch.int64, device=device)
    for number, group in enumerate([dist.new_group() for _ in range(100)]):
        dist.all_reduce(tensor.add_(number == dist.get_rank()), dist.ReduceOp.MAX, group)
    assert tensor.item() == dist.get_world_size()


GPU_CASES = [
    *CASES,
    a_graph_replays_with_new_input_among_eager_calls,
    streams_take_turns_on_a_group,
    tensors_on_two_devices_are_refused,
    a_first_collective_in_a_capture_is_refused,
    *SLOW_CASES,
    subgroups_by_the_hundred_share_a_heap,
]


def _own_gpu() -> torch.device:
    torch.cuda.set_device(dist.get_rank() % torch.cuda.device_count())
    return torch.device("cuda", torch.cuda.current_device())


def _run_all(folder: Path) -> None:
    device = _own_gpu()
    for case in GPU_CASES:
        try:
            case(device)
            outcome = "passed"
        except (Exception, pytest.fail.Exception):
            outcome = traceback.format_exc()
        (folder / f"{case.__name__}.{dist.get_rank()}").write_text(outcome)
        # For a job that does not get to its end.
        if dist.get_rank() == 0 or outcome != "passed":
            print(f"rank {dist.get_rank()}, {case.__name__}: {outcome}", flush=True)
        dist.barrier()


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """One job runs all the cases, since starting CUDA takes seconds."""
    folder = tmp_path_factory.mktemp("outcomes")
    run_ranks(3, _run_all, folder, start_method="spawn", deadline=300)
    return folder


@pytest.mark.parametrize("case", GPU_CASES, ids=lambda case: case.__name__)
def test_on_a_gpu(case: Case, outcomes: Path) -> None:
    for rank in range(3):
        outcome = (outcomes / f"{case.__name__}.{rank}").read_text()
        assert outcome == "passed", outcome


def _start_with_subgroups() -> None:
    overlapping_subgroups_work(_own_gpu())


def test_subgroups_can_use_a_gpu_before_the_default_group_does() -> None:
    run_ranks(3, _start_with_subgroups, start_method="spawn")
