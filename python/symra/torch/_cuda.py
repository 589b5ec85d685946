"""A group's collectives on CUDA tensors: its team, and the order among the streams that use it."""

from array import array
from collections.abc import Callable, Sequence
from datetime import timedelta

import torch
from torch import Tensor

from .._symra import Gpu, Team
from ..errors import ArgumentError
from ._work import Done


class StreamTeam:
    """The collectives of a `Team`, on the current stream."""

    def __init__(self, gpu: Gpu, team: Team) -> None:
        self.my_pe, self.n_pes = team.my_pe, team.n_pes
        self._on_host, on_gpu = team, gpu.team(team)
        self.all_reduce, self.reduce_scatter = on_gpu.all_reduce, on_gpu.reduce_scatter
        self.broadcast, self.all_gather, self.all_to_all = on_gpu.broadcast, on_gpu.all_gather, on_gpu.all_to_all

    def all_to_all_varying(self, source: Tensor, counts: Sequence[int], output: Tensor) -> list[int]:
        """Streams move only equal parts, so the hosts find the longest, and all are padded to it."""
        width = self.n_pes + 1
        table = array("q", [0]) * (self.n_pes * width)
        self._on_host.all_gather(array("q", [*counts, len(output)]), table)
        incoming = [table[pe::width].tolist() for pe in range(self.n_pes)]
        for pe, room in enumerate(table[self.n_pes :: width]):
            if sum(incoming[pe]) > room:
                raise ArgumentError(f"rank {pe} has room for {room} bytes, but the ranks send it {incoming[pe]}")
        # Rows that are aligned are copied quicker.
        sent, received = source.new_empty(2, self.n_pes, -(-max(map(max, incoming)) // 16) * 16)
        for row, part in zip(sent, source.split(list(counts)), strict=True):
            row[: len(part)] = part
        self.all_to_all(sent, received)
        own = incoming[self.my_pe]
        torch.cat([row[:count] for row, count in zip(received, own, strict=True)], out=output[: sum(own)])
        return own


class Launched(Done):
    """A call on a stream that the caller's streams may have to wait for."""

    def __init__(self, tensors: list[Tensor], gpu: Gpu, stream: torch.cuda.Stream) -> None:
        super().__init__(tensors)
        self._gpu, self._stream, self._end = gpu, stream, stream.record_event()

    def wait(self, timeout: timedelta | None = None) -> bool:
        torch.cuda.current_stream(self._stream.device).wait_event(self._end)
        self._gpu.check()
        return True

    def is_completed(self) -> bool:
        return bool(self._end.query())

    def get_future(self) -> torch.futures.Future[list[Tensor]]:
        # A future's users wait for the stream that was current when it was set.
        with torch.cuda.stream(self._stream):
            return super().get_future()


class Streams:
    """A team runs one collective at a time, so each stream that uses it waits for the one that did last."""

    def __init__(self, gpu: Gpu, team: Team) -> None:
        self.team, self.device = StreamTeam(gpu, team), gpu.device
        self._gpu = gpu
        self._last = torch.cuda.current_stream(self.device)
        # Of high priority, so that a collective does not queue behind the work that it is to overlap.
        self._own = torch.cuda.Stream(self.device, priority=-1)

    def take_turn(self) -> None:
        """Lets the caller launch on the current stream. Raises what an earlier kernel has met."""
        self._gpu.check()
        # Much quicker than making a `Stream`.
        if torch._C._cuda_getCurrentRawStream(self.device) == self._last.cuda_stream:
            return
        current = torch.cuda.current_stream(self.device)
        # A graph cannot wait for what is outside it, nor the other way round.
        if is_capturing(current) == is_capturing(self._last):
            current.wait_stream(self._last)
        self._last = current

    def start(self, call: Callable[[], None], outputs: list[Tensor], inputs: list[Tensor]) -> Launched:
        """Launches beside the current stream, after what that holds so far."""
        stream = torch.cuda.current_stream(self.device)
        if not is_capturing(stream):
            self._own.wait_stream(stream)
            stream = self._own
            with torch.inference_mode():
                for tensor in outputs + inputs:
                    tensor.record_stream(stream)
        with torch.cuda.stream(stream):
            self.take_turn()
            call()
        return Launched(outputs, self._gpu, stream)

    def finish(self) -> None:
        """Waits for the team's collectives, and for the current stream, on which a graph may have replayed some."""
        self._last.synchronize()
        torch.cuda.current_stream(self.device).synchronize()
        self._gpu.check()


def is_capturing(stream: torch.cuda.Stream) -> bool:
    with torch.cuda.stream(stream):
        return bool(torch.cuda.is_current_stream_capturing())
