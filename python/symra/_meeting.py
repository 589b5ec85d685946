"""Worlds of processes that another library has brought together already."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ._symra import World, init, new_ticket
from .errors import ArgumentError


def from_store(store: Any, pe: int, n_pes: int, *, timeout: float | None = None) -> World:
    """Make a world through a `torch.distributed.Store`, or anything with its `add`, `set` and blocking `get`.

    All `n_pes` processes call it. The job's secret passes through the store.
    """

    def all_gather(text: str) -> list[str]:
        turn = store.add(f"symra/turns/{pe}", 1)
        store.set(f"symra/{turn}/{pe}", text)
        return [store.get(f"symra/{turn}/{other}").decode() for other in range(n_pes)]

    return _meet(pe, n_pes, all_gather, timeout)


def from_process_group(group: Any = None, *, timeout: float | None = None) -> World:
    """Make a world of a `torch.distributed` group, or of the default one. Its members call it; ranks become PEs."""
    import torch.distributed as dist

    pe, n_pes = dist.get_rank(group), dist.get_world_size(group)

    def all_gather(text: str) -> list[str]:
        texts = [""] * n_pes
        dist.all_gather_object(texts, text, group)
        return texts

    return _meet(pe, n_pes, all_gather, timeout)


def from_mpi(communicator: Any, *, timeout: float | None = None) -> World:
    """Make a world of an mpi4py communicator. Its members call it; ranks become PEs."""
    return _meet(communicator.Get_rank(), communicator.Get_size(), communicator.allgather, timeout)


def _meet(pe: int, n_pes: int, all_gather: Callable[[str], list[str]], timeout: float | None) -> World:
    if not 0 <= pe < n_pes:
        raise ArgumentError(f"this process has rank {pe}, and so is not one of the group's {n_pes}")
    # Processes that reach each other's Unix sockets open no network port.
    place = f"{Path('/proc/sys/kernel/random/boot_id').read_text()} {os.readlink('/proc/self/ns/net')}"
    across_hosts = len(set(all_gather(place))) > 1
    ticket = all_gather(new_ticket(across_hosts=across_hosts) if pe == 0 else "-")[0]
    return init(ticket=ticket, pe=pe, n_pes=n_pes, timeout=timeout)
