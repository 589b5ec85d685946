"""The process group. It gives PyTorch's calls to `_collectives` and `_messages`, on the right team and thread.

PyTorch has renamed several methods, and calls either name, from C++ too. Both are defined.
"""

import atexit
import hashlib
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from datetime import timedelta
from typing import Any, ClassVar, NoReturn

import torch
import torch.distributed as dist
from torch import Tensor

from .._symra import Team, within
from ..errors import ArgumentError, NotCapturableError
from . import _collectives as collectives
from ._collectives import Tensors, op_of
from ._cuda import Streams, is_capturing
from ._job import Job
from ._messages import Messages
from ._tensors import plain, require
from ._work import Done, Line, Pending


def _unsupported(name: str) -> Callable[..., NoReturn]:
    def refuse(*_arguments: object, **_keywords: object) -> NoReturn:
        raise NotImplementedError(f"the symra backend does not support {name}")

    return refuse


class ProcessGroupSymra(dist.ProcessGroup):
    # The groups that are not yet destroyed, oldest first.
    _live: ClassVar[list["ProcessGroupSymra"]] = []

    # What PyTorch asks of `_get_backend`.
    supports_splitting = supports_coalescing = supports_time_estimate = supports_shrinking = False

    def __init__(
        self, store: dist.Store, rank: int, size: int, timeout: timedelta, name: str, global_ranks: list[int]
    ) -> None:
        """Collective over its members. The default group is the one without `global_ranks`."""
        super().__init__(rank, size)
        self._store, self._name, self._description = store, name, "undefined"
        self._timeout, self._process = timeout.total_seconds(), os.getpid()
        default = dist.group.WORLD
        if global_ranks and isinstance(default, ProcessGroupSymra):
            self._job: Job = default._job
            self._pes, self._owns_job = list(global_ranks), False
        else:
            self._job, self._pes, self._owns_job = Job(store, rank, size), list(range(size)), True
        key = int.from_bytes(hashlib.blake2b(name.encode(), digest_size=7).digest(), "little")
        with within(self._timeout):
            self._team = self._job.world.team(self._pes, tag=key)
        self._line, self._messages = Line(), Messages(self._job.mail, key, self._pes, rank)
        self._streams: Streams | None = None
        self._live.append(self)

    def allreduce(self, tensors: Tensors | Tensor, opts: Any = None) -> dist.Work:
        # Programs that call the group itself may pass a bare tensor, and a bare operator.
        op = "sum" if opts is None else op_of(getattr(opts, "reduceOp", opts))
        return self._run(collectives.all_reduce, _listed(tensors), [], opts, op)

    def allreduce_coalesced(self, tensors: Tensors, opts: Any = None) -> dist.Work:
        return self.allreduce(tensors, opts)

    def reduce(self, tensors: Tensors, opts: Any) -> dist.Work:
        return self._run(collectives.reduce, tensors, [], opts, op_of(opts.reduceOp), opts.rootRank)

    def broadcast(self, tensors: Tensors | Tensor, opts: Any = 0) -> dist.Work:
        return self._run(collectives.broadcast, _listed(tensors), [], opts, getattr(opts, "rootRank", opts))

    def allgather(self, outputs: list[Any], inputs: Tensors | Tensor, opts: Any = None) -> dist.Work:
        outputs = outputs if isinstance(inputs, Tensor) else _only(outputs)
        return self._run(collectives.all_gather, outputs, _listed(inputs), opts)

    def all_gather_single(self, output: Tensor, source: Tensor, opts: Any = None) -> dist.Work:
        return self._run(collectives.all_gather_single, [output], [source], opts)

    def all_gather_single_coalesced(self, outputs: Tensors, inputs: Tensors, opts: Any = None) -> dist.Work:
        return self._run(collectives.all_gather_single, outputs, inputs, opts)

    def reduce_scatter(self, outputs: Tensors, inputs: list[Tensors], opts: Any = None) -> dist.Work:
        return self._run(collectives.reduce_scatter, outputs, _only(inputs), opts, _op_in(opts))

    def reduce_scatter_single(self, output: Tensor, source: Tensor, opts: Any = None) -> dist.Work:
        return self._run(collectives.reduce_scatter_single, [output], [source], opts, _op_in(opts))

    def reduce_scatter_single_coalesced(self, outputs: Tensors, inputs: Tensors, opts: Any = None) -> dist.Work:
        return self._run(collectives.reduce_scatter_single, outputs, inputs, opts, _op_in(opts))

    def alltoall(self, outputs: Tensors, inputs: Tensors, opts: Any = None) -> dist.Work:
        return self._run(collectives.all_to_all, outputs, inputs, opts)

    def all_to_all_single(
        self, output: Tensor, source: Tensor, output_splits: Sequence[int], splits: Sequence[int], opts: Any = None
    ) -> dist.Work:
        lists = [list(map(int, it)) for it in (output_splits, splits)]
        return self._run(collectives.all_to_all_single, [output], [source], opts, *lists)

    def gather(self, outputs: list[Tensors], inputs: Tensors, opts: Any) -> dist.Work:
        return self._run(collectives.gather, _only(outputs or [[]]), inputs, opts, opts.rootRank)

    def gather_single(self, output: Tensor, source: Tensor, opts: Any) -> dist.Work:
        outputs = [output] if opts.rootRank == self._team.my_pe else []
        return self._run(collectives.gather_single, outputs, [source], opts, opts.rootRank)

    def scatter(self, outputs: Tensors, inputs: list[Tensors], opts: Any) -> dist.Work:
        return self._run(collectives.scatter, outputs, _only(inputs or [[]]), opts, opts.rootRank)

    _allgather_base = all_gather_single
    allgather_into_tensor_coalesced = all_gather_single_coalesced
    _reduce_scatter_base = reduce_scatter_single
    reduce_scatter_tensor_coalesced = reduce_scatter_single_coalesced
    alltoall_base = all_to_all_single
    gather_into_tensor = gather_single

    def barrier(self, opts: Any = None) -> dist.Work:
        if self._streams is not None:
            self._streams.finish()
        # PyTorch's "unset" is negative.
        seconds = opts.timeout.total_seconds() if opts is not None else 0
        return self._on_host(Team.sync, (), [], _is_async(opts), seconds if seconds > 0 else self._timeout)

    def send(self, tensors: Tensors, rank: int, tag: int = 0) -> dist.Work:
        return self._messages.send(tensors, rank, tag, self._timeout)

    def recv(self, tensors: Tensors, rank: int, tag: int = 0) -> dist.Work:
        return self._messages.receive(tensors, rank, tag, self._timeout)

    def recv_anysource(self, tensors: Tensors, tag: int = 0) -> dist.Work:
        return self._messages.receive(tensors, None, tag, self._timeout)

    def _run(
        self, collective: Callable[..., None], outputs: Tensors, inputs: Tensors, opts: Any, *rest: object
    ) -> dist.Work:
        outputs, inputs = [*map(plain, outputs)], [*map(plain, inputs)]
        # The host's number is -1.
        devices = {*map(Tensor.get_device, outputs + inputs)}
        if len(devices) > 1:
            names = sorted({str(tensor.device) for tensor in outputs + inputs})
            raise ArgumentError(f"the tensors of a collective must be on one device, but are on {names}")
        device, arguments = devices.pop() if devices else -1, (outputs, inputs, *rest)
        if device < 0:
            return self._on_host(collective, arguments, outputs, _is_async(opts), self._timeout)
        streams = self._streams if self._streams and self._streams.device == device else self._open_gpu(device)
        if _is_async(opts):
            return streams.start(lambda: collective(streams.team, *arguments), outputs, inputs)
        streams.take_turn()
        collective(streams.team, *arguments)
        return Done(outputs)

    def _on_host(
        self,
        collective: Callable[..., None],
        arguments: tuple[Any, ...],
        outputs: Tensors,
        is_async: bool,
        limit: float,
    ) -> dist.Work:
        def call() -> None:
            with within(limit):
                collective(self._team, *arguments)

        if is_async:
            outcome: Future[None] = Future()
            self._line.start(call, outcome)
            return Pending(outputs, outcome, f"the {collective.__name__} of group {self._name}", None)
        self._line.wait_for_turn()
        call()
        return Done(outputs)

    def _open_gpu(self, device: int) -> Streams:
        if is_capturing(torch.cuda.current_stream(device)):
            raise NotCapturableError("a group's first collective on a GPU cannot be captured: run one beforehand")
        with within(self._timeout):
            self._streams = Streams(*self._job.open_gpu(self._pes, self._store, device, self._timeout))
        return self._streams

    def shutdown(self) -> None:
        """Finishes this rank's collectives, and lets go of the team. It waits for no other rank to do so."""
        if self not in self._live:
            return
        # Subgroups need the job until their own collectives have ended.
        for group in self._live[::-1] if self._owns_job else []:
            if group is not self and group._job is self._job:
                group.shutdown()
        self._live.remove(self)
        try:
            self._line.close()
            if self._streams is not None:
                self._streams.finish()
        finally:
            self._streams = None
            self._team.close()
            if self._owns_job:
                self._job.close()

    def abort(self) -> None:
        """Ends this rank's waits, in this group and in all that share its world."""
        self._job.abort()

    def set_timeout(self, timeout: timedelta) -> None:
        self._timeout = timeout.total_seconds()

    def _get_backend(self, device: torch.device) -> Any:
        return self

    get_backend = _get_backend

    @property
    def _device_types(self) -> list[torch.device]:
        return [torch.device("cpu"), torch.device("cuda")]

    def get_group_store(self) -> dist.Store:
        return self._store

    # The base class keeps these in a backend of C++, which this group has none of.

    def getBackendName(self) -> str:
        return "symra"

    def getGroupName(self) -> str:
        return self._name

    def setGroupName(self, name: str) -> None:
        self._name = name

    def getGroupDesc(self) -> str:
        return self._description

    def setGroupDesc(self, description: str) -> None:
        self._description = description

    allgather_coalesced = _unsupported("all_gather_coalesced")
    monitored_barrier = _unsupported("monitored_barrier")
    split_group = splitGroup = _unsupported("split_group; use new_group")
    merge_remote_group = mergeRemoteGroup = _unsupported("merge_remote_group")
    _start_coalescing = start_coalescing = _unsupported("a coalescing manager with a device")
    new_window = _unsupported("new_window")
    reconfigure = get_reconfigure_handle = _unsupported("reconfigure")
    _register_on_completion_hook = _unsupported("completion hooks")


def _is_async(opts: Any) -> bool:
    return bool(getattr(opts, "asyncOp", True))


def _op_in(opts: Any) -> collectives.Op:
    return "sum" if opts is None else op_of(opts.reduceOp)


def _listed(tensors: Tensors | Tensor) -> Tensors:
    return [tensors] if isinstance(tensors, Tensor) else tensors


def _only(lists: list[Tensors]) -> Tensors:
    require(len(lists) == 1, f"a rank passes one list of tensors, not {len(lists)}")
    return lists[0]


@atexit.register
def _stop_threads() -> None:
    """No thread may be inside PyTorch when the interpreter ends. The worlds stay, so that a failure is seen as one."""
    groups = [group for group in ProcessGroupSymra._live if group._process == os.getpid()]
    has_failed = hasattr(sys, "last_value")
    for group in groups:
        if has_failed and group._line.is_busy():
            group.abort()
        group._line.close()
    for group in groups:
        group._job.mail.close()
    for group in groups:
        # Other ranks' kernels may still need this one's.
        if group._streams is not None and not has_failed:
            group._streams.finish()
