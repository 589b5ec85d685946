"""Runs a function as the ranks of a `torch.distributed` job, under a deadline."""

import multiprocessing
import os
import tempfile
import time
from collections.abc import Callable, Mapping
from datetime import timedelta

import torch
import torch.distributed as dist

# Ranks are forks of one process that has imported these, which saves seconds for each.
multiprocessing.set_forkserver_preload(["pytest", "torch.distributed.tensor", "symra.torch._group"])


def run_ranks(
    size: int,
    body: Callable[..., None],
    *arguments: object,
    backend: str = "symra",
    variables: Mapping[str, str] | None = None,
    statuses: list[int] | None = None,
    deadline: float = 60,
    start_method: str = "forkserver",
) -> None:
    """In `variables`, `{host}` stands for half the rank. Each rank must end with its status, by default 0."""
    with tempfile.TemporaryDirectory() as folder:
        job = (size, backend, f"file://{folder}/store", variables or {}, body, arguments)
        context = multiprocessing.get_context(start_method)
        ranks = [context.Process(target=_rank, args=(rank, *job)) for rank in range(size)]
        for process in ranks:
            process.start()
        end = time.monotonic() + deadline
        for process in ranks:
            process.join(max(end - time.monotonic(), 0))
        found = [process.exitcode for process in ranks]
        for process in ranks:
            process.kill()
            process.join()
    assert found == (statuses or [0] * size), f"the ranks ended with {found}, where None is a hang"


def _rank(
    rank: int,
    size: int,
    backend: str,
    place: str,
    variables: Mapping[str, str],
    body: Callable[..., None],
    arguments: tuple[object, ...],
) -> None:
    os.environ.update(
        {name: value.format(host=rank // 2) for name, value in variables.items()}, GLOO_SOCKET_IFNAME="lo"
    )
    torch.set_num_threads(1)
    dist.init_process_group(backend, place, timedelta(seconds=30), size, rank)
    body(*arguments)
    if dist.is_initialized():
        dist.destroy_process_group()
