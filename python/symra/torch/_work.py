"""What the backend's calls return, and the thread on which a group's asynchronous collectives run."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures import TimeoutError as StillRunning
from datetime import timedelta

import torch
import torch.distributed as dist
from torch import Tensor

from ..errors import OverdueError


class Done(dist.Work):
    """A call that has finished, or that is in the order of the stream on which it was made."""

    def __init__(self, tensors: list[Tensor]) -> None:
        super().__init__()
        self._tensors = tensors

    def wait(self, timeout: timedelta | None = None) -> bool:
        return True

    def synchronize(self) -> None:
        self.wait()

    def is_completed(self) -> bool:
        return True

    def is_success(self) -> bool:
        return self.exception() is None

    def exception(self) -> BaseException | None:
        return None

    def result(self) -> list[Tensor]:
        self.wait()
        return self._tensors

    def get_future(self) -> torch.futures.Future[list[Tensor]]:
        devices = {tensor.device for tensor in self._tensors if tensor.is_cuda}
        future: torch.futures.Future[list[Tensor]] = torch.futures.Future(devices=list(devices))
        future.set_result(self._tensors)
        return future


class Pending(Done):
    """A call that another thread of the host finishes. `limit` is for waits that bring none."""

    def __init__(self, tensors: list[Tensor], outcome: Future[None], what: str, limit: float | None) -> None:
        super().__init__(tensors)
        self._outcome, self._what, self._limit = outcome, what, limit

    def wait(self, timeout: timedelta | None = None) -> bool:
        # From C++, no timeout arrives as zero.
        seconds = timeout.total_seconds() if timeout else self._limit
        try:
            error = self._outcome.exception(seconds)
        except StillRunning:
            raise OverdueError(f"waited {seconds:g} s for {self._what}") from None
        if error is not None:
            raise error
        return True

    def is_completed(self) -> bool:
        return self._outcome.done()

    def exception(self) -> BaseException | None:
        return self._outcome.exception() if self._outcome.done() else None

    def get_future(self) -> torch.futures.Future[list[Tensor]]:
        ended: torch.futures.Future[None] = torch.futures.Future()
        # C++ takes what `set_exception` sets for a value, and sees an error only if a callback has raised it.
        future = ended.then(lambda _: self.result())
        self._outcome.add_done_callback(lambda _: ended.set_result(None))
        return future


class Line:
    """Runs calls one at a time, in the order in which they were made. Its thread starts with the first `start`."""

    def __init__(self) -> None:
        self._calls: queue.Queue[tuple[Callable[[], None], Future[None]] | None] = queue.Queue()
        self._thread: threading.Thread | None = None

    def is_busy(self) -> bool:
        return self._calls.unfinished_tasks > 0

    def wait_for_turn(self) -> None:
        """Returns once the caller can run a call itself."""
        if self._calls.unfinished_tasks and threading.current_thread() is not self._thread:
            self._calls.join()

    def start(self, call: Callable[[], None], outcome: Future[None]) -> None:
        if threading.current_thread() is self._thread:
            # A future's callback, which may go on to wait for this call.
            return _settle(call, outcome)
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, name="symra collectives", daemon=True)
            self._thread.start()
        self._calls.put((call, outcome))

    def close(self) -> None:
        """Finishes the calls that have been started."""
        if self._thread is not None:
            self._calls.put(None)
            self._thread.join()
            self._thread = None

    def _serve(self) -> None:
        while (entry := self._calls.get()) is not None:
            _settle(*entry)
            # An idle thread must not keep the last call's tensors.
            del entry
            self._calls.task_done()
        self._calls.task_done()


def _settle(call: Callable[[], None], outcome: Future[None]) -> None:
    try:
        call()
    except Exception as error:
        outcome.set_exception(error)
    else:
        outcome.set_result(None)
