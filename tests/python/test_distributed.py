"""The `torch.distributed` backend on the host. What holds on every device is in `distributed_cases`."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
import symra
import torch
import torch.distributed as dist
from distributed_cases import CASES, CPU, SLOW_CASES, Case, assert_same, place, run_on_host, values
from ranks import run_ranks


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.__name__)
def test_on_shared_memory(case: Case) -> None:
    run_ranks(3, case, CPU)


def test_with_ddp_tensor_parallelism_and_fsdp() -> None:
    run_ranks(2, run_on_host, SLOW_CASES)


def _run_across_hosts() -> None:
    assert dist.group.WORLD._job.world.path_to((dist.get_rank() + 2) % 4) == "TCP"
    run_on_host(CASES)


def test_across_hosts() -> None:
    run_ranks(4, _run_across_hosts, variables={"SYMRA_HOST": "host{host}"})


def test_messages_in_check_mode() -> None:
    cases = [case for case in CASES if "message" in case.__name__ or "receive" in case.__name__]
    assert len(cases) == 3
    run_ranks(3, run_on_host, cases, variables={"SYMRA_CHECK": "1"})


def _use_hundreds_of_subgroups() -> None:
    rank, size = place()
    threads, files = threading.active_count(), len(os.listdir("/proc/self/fd"))
    lists = [[pe for pe in range(size) if pe != number % (size + 1)] for number in range(400)]
    groups = [(members, dist.new_group(members)) for members in lists]
    for members, group in reversed(groups):
        if rank in members:
            total = torch.tensor(1 << rank)
            dist.all_reduce(total, group=group)
            assert total == sum(1 << pe for pe in members)
    assert threading.active_count() == threads
    assert len(os.listdir("/proc/self/fd")) < files + 10


def test_hundreds_of_subgroups_take_no_threads_or_files() -> None:
    run_ranks(3, _use_hundreds_of_subgroups)


def _use_a_subgroup_beside_gloo() -> None:
    rank, group = dist.get_rank(), dist.new_group([0, 2], backend="symra")
    if rank != 1:
        tensor = torch.tensor(rank + 1)
        dist.all_reduce(tensor, group=group)
        assert (dist.get_backend(group), tensor.item()) == ("symra", 4)
        assert dist.send(tensor, 0, group) is None if rank == 2 else dist.recv(tensor, group=group) == 2
    dist.barrier()


def test_a_subgroup_of_another_backend_can_use_symra() -> None:
    run_ranks(3, _use_a_subgroup_beside_gloo, backend="gloo")


def _start_in_opposite_orders() -> None:
    rank, groups, tensors = dist.get_rank(), [dist.new_group(), dist.new_group()], torch.ones(2, 1000)
    first = dist.all_reduce(tensors[rank], group=groups[rank], async_op=True)
    assert not first.is_completed()
    with pytest.raises(symra.OverdueError, match=r"waited 0\.01 s for the all_reduce"):
        first.wait(timedelta(seconds=0.01))
    dist.barrier()
    dist.all_reduce(tensors[1 - rank], group=groups[1 - rank])
    assert first.wait() and bool((tensors == 2).all())


def test_an_asynchronous_call_returns_before_the_others_make_it() -> None:
    run_ranks(2, _start_in_opposite_orders)


def _call_from_a_callback() -> None:
    tensor = torch.ones(3)

    def again(_: object) -> object:
        return dist.all_reduce(tensor, async_op=True).get_future().wait()

    # So that rank 0 has set its callback before the call ends, and rank 1 only afterwards.
    time.sleep(0.05 * dist.get_rank())
    work = dist.all_reduce(tensor, async_op=True)
    time.sleep(0.05 * dist.get_rank())
    assert work.get_future().then(again).wait()[0].tolist() == [4] * 3


def test_a_callback_can_wait_for_another_collective() -> None:
    run_ranks(2, _call_from_a_callback)


def _send_during_a_barrier() -> None:
    tensor = values(dist.get_rank(), 2_000_000, CPU)
    work = dist.isend(tensor, 1) if dist.get_rank() == 0 else None
    if work is None:
        dist.recv(tensor, 0)
    dist.barrier()
    assert work is None or work.wait()
    assert_same(tensor, values(0, 2_000_000, CPU))


def test_a_send_moves_while_its_rank_waits_for_something_else() -> None:
    run_ranks(2, _send_during_a_barrier)


def _pad_uneven_splits() -> None:
    from symra.torch._collectives import all_to_all_single
    from symra.torch._cuda import StreamTeam

    rank, size = place()
    with symra.from_process_group() as world:
        # The host's team stands in for the GPU's, whose calls are the same.
        team = StreamTeam(SimpleNamespace(team=lambda team: team), world)
        inputs = [values(rank * size + pe, (rank + 2 * pe) % 3 * 7, CPU) for pe in range(size)]
        expected = [values(pe * size + rank, (pe + 2 * rank) % 3 * 7, CPU) for pe in range(size)]
        output = torch.zeros_like(torch.cat(expected))
        all_to_all_single(team, [output], [torch.cat(inputs)], list(map(len, expected)), list(map(len, inputs)))
        assert_same(output, torch.cat(expected))
        with pytest.raises(symra.ArgumentError, match="rank 1 has room for 0 bytes"):
            team.all_to_all_varying(torch.ones(size).byte(), [1] * size, torch.ones(size * (rank != 1)).byte())


def test_the_padding_of_uneven_splits_for_streams() -> None:
    run_ranks(3, _pad_uneven_splits)


def _ask_for_what_is_missing() -> None:
    tensor, group = torch.ones(2), dist.group.WORLD
    missing: dict[str, Callable[[], object]] = {
        "sparse_coo": lambda: dist.all_reduce(tensor.to_sparse()),
        "meta": lambda: dist.broadcast(tensor.to("meta"), 0),
        "PREMUL_SUM": lambda: dist.all_reduce(tensor, dist._make_nccl_premul_sum(2.0)),
        "all_gather_coalesced": lambda: group.allgather_coalesced([[tensor]], [tensor]),
        "split_group": lambda: group.split_group([0]),
        "pg_options": lambda: dist.new_group(pg_options=dist.ProcessGroupGloo._Options()),
    }
    for name, call in missing.items():
        with pytest.raises(NotImplementedError, match=name):
            call()


def test_what_is_not_supported_is_named() -> None:
    run_ranks(1, _ask_for_what_is_missing)


def _disagree() -> None:
    rank = dist.get_rank()
    with pytest.raises(symra.MismatchError, match=r"all-reduce.* of 3 elements"):
        dist.all_reduce(torch.ones(3 + rank))
    with pytest.raises(RuntimeError, match="MismatchError"):
        dist.all_reduce(torch.ones(3 + rank), async_op=True).get_future().wait()
    with pytest.raises(symra.MismatchError, match=r"expected \[12, 4\] bytes .* sent \[8, 8\]"):
        dist.all_to_all_single(torch.ones(4), torch.ones(4), [3, 1], [2, 2])
    if rank == 0:
        dist.send(torch.full((3,), 7.0), 1)
    else:
        with pytest.raises(symra.MismatchError, match="has sent 12 bytes with tag 0, but the receive is for 16"):
            dist.recv(torch.ones(4), 0)
        tensor = torch.ones(3)
        dist.recv(tensor, 0)
        assert tensor.tolist() == [7] * 3


def test_ranks_that_disagree_are_told() -> None:
    run_ranks(2, _disagree)


WAITS: dict[str, Callable[[], object]] = {
    "collective": lambda: dist.all_reduce(torch.ones(1)),
    "asynchronous": lambda: dist.all_reduce(torch.ones(1), async_op=True).wait(),
    "receive": lambda: dist.recv(torch.ones(1)),
    "send": lambda: dist.send(torch.ones(1_000_000), 1),
}


def _lose_a_rank(wait: str, error: type[symra.Error]) -> None:
    dist.barrier()
    if dist.get_rank() == 0:
        start = time.monotonic()
        with pytest.raises(error, match="PE 1"):
            WAITS[wait]()
        assert time.monotonic() - start < 5
    elif error is symra.DiedError:
        time.sleep(0.05)
        os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.parametrize("wait", WAITS)
@pytest.mark.parametrize(("error", "status"), [(symra.DiedError, -signal.SIGKILL), (symra.LeftError, 0)])
def test_a_rank_that_dies_or_leaves_is_named(wait: str, error: type[symra.Error], status: int) -> None:
    run_ranks(2, _lose_a_rank, wait, error, statuses=[0, status])


def _outlast_the_timeout() -> None:
    group = dist.new_group()
    group.set_timeout(timedelta(seconds=0.1))
    if dist.get_rank() == 0:
        with pytest.raises(symra.OverdueError, match="tag 3 from rank 1"):
            dist.recv(torch.ones(1), 1, group, 3)
        with pytest.raises(symra.OverdueError, match="PE 1"):
            dist.barrier(group)
    dist.barrier()


def test_a_group_has_its_own_timeout() -> None:
    run_ranks(2, _outlast_the_timeout)


def _start_again_and_again(folder: Path) -> None:
    (rank, size), counts = place(), set()
    store = dist.FileStore(str(folder / "store"), size)
    for _ in range(5):
        dist.destroy_process_group()
        dist.init_process_group("symra", store=store, rank=rank, world_size=size)
        tensor = torch.ones(1)
        dist.all_reduce(tensor, group=dist.new_group(), async_op=True).wait()
        receiving = dist.irecv(torch.ones(1), 1 - rank)
        dist.barrier()
        dist.send(tensor, 1 - rank)
        assert receiving.result()[0] == size
        counts.add(threading.active_count())
    assert len(counts) == 1


def test_the_default_group_can_be_made_again_with_the_same_store(tmp_path: Path) -> None:
    run_ranks(2, _start_again_and_again, tmp_path)


FAILING = """
import sys, torch, torch.distributed as dist
dist.init_process_group("symra", sys.argv[1], world_size=2, rank=int(sys.argv[2]))
other = dist.new_group()
if dist.get_rank() == 0:
    dist.all_reduce(torch.ones(1), group=other, async_op=True)
    dist.irecv(torch.ones(1), 1)
    raise KeyError("a bug")
dist.barrier()
"""


def test_a_program_that_fails_with_calls_under_way_ends_and_so_does_its_peer(tmp_path: Path) -> None:
    commands = [[sys.executable, "-c", FAILING, f"file://{tmp_path}/store", rank] for rank in "01"]
    ranks = [subprocess.Popen(command, stderr=subprocess.PIPE, text=True) for command in commands]
    try:
        errors = [process.communicate(timeout=40)[1] for process in ranks]
    finally:
        for process in ranks:
            process.kill()
    assert [process.returncode for process in ranks] == [1, 1], errors
    assert errors[0].strip().endswith("KeyError: 'a bug'")
    assert re.search("(Died|Left)Error: PE 0", errors[1]), errors[1]
