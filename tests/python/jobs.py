"""Runs tests as real processes, under a deadline.

A function under `@job` runs on every PE of a job of its own. `symra run -n N python jobs.py MODULE [TEST...]` runs
such tests without pytest, one after another, and goes on after a failure. PEs import a test's module, so it leaves
pytest and PyTorch to the functions that need them.
"""

import contextlib
import importlib
import os
import re
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator

import symra

DEADLINE = 90
MAPPED: dict[str, str] = {}
TCP = {"SYMRA_TRANSPORT": "tcp"}
CHECKED = {"SYMRA_CHECK": "1"}

os.environ.update(SYMRA_ENDPOINT_ADDRESS="127.0.0.1", GLOO_SOCKET_IFNAME="lo", OMP_NUM_THREADS="1")
# A shell's background job starts with Ctrl-C ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)


@contextlib.contextmanager
def started(*command: object, env: dict[str, str] = MAPPED, cwd: object = None) -> Iterator[subprocess.Popen]:
    """A process with pipes, which ends with the block, as does all that it has started."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    words = [str(word) for word in command]
    with subprocess.Popen(words, env=os.environ | env, cwd=cwd, text=True, start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def run(*command: object, status: int = 0, deadline: float = DEADLINE, **options: object) -> str:
    """The output of a command, which must end with that status."""
    with started(*command, **options) as process:
        try:
            output, errors = process.communicate(timeout=deadline)
        except subprocess.TimeoutExpired as late:
            raise AssertionError(f"no end after {deadline} s:\n{late.stdout}\n{late.stderr}") from None
    assert process.returncode == status, f"status {process.returncode}:\n{output}\n{errors}"
    return output


def as_job(n_pes: int, *arguments: object) -> list[object]:
    return ["symra", "run", "-n", n_pes, sys.executable, *arguments]


def job(n_pes: int, *environments: dict[str, str]) -> Callable:
    """Makes a test of a function of the world. It runs once in each environment."""

    def decorate(on_each_pe: Callable[[symra.World], None]) -> Callable[[], None]:
        def test() -> None:
            for env in environments or [MAPPED]:
                output = run(*as_job(n_pes, __file__, on_each_pe.__module__, on_each_pe.__name__), env=env)
                assert output.count("PASS") == n_pes, output

        test.on_each_pe = on_each_pe
        return test

    return decorate


@contextlib.contextmanager
def raises(kind: type[BaseException] | tuple, pattern: str = "", pe: int | None = None) -> Iterator[None]:
    try:
        yield
    except kind as error:
        assert re.search(pattern, str(error)), f"{error!r} lacks {pattern!r}"
        assert pe is None or error.pe == pe, f"{error!r} is of PE {error.pe}"
    else:
        raise AssertionError(f"{kind} was not raised")


def refused(pattern: str) -> contextlib.AbstractContextManager:
    return raises(symra.ArgumentError, pattern)


def interrupt_soon() -> None:
    threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGINT]).start()


def neighbours(world: symra.Team) -> tuple[int, int]:
    return (world.my_pe - 1) % world.n_pes, (world.my_pe + 1) % world.n_pes


def main(module: str, *names: str) -> int:
    tests = {name: it for name, it in vars(importlib.import_module(module)).items() if hasattr(it, "on_each_pe")}
    failures = 0
    for name in names or tests:
        try:
            with symra.init() as world:
                is_linked = world.path_to(neighbours(world)[1]) == "TCP"
                assert is_linked == (os.environ.get("SYMRA_TRANSPORT") == "tcp" and world.n_pes > 1)
                tests[name].on_each_pe(world)
            print(f"PASS {name}", flush=True)
        except Exception:
            failures += 1
            print(f"FAIL {name} on PE {os.environ['SYMRA_PE']}:\n{traceback.format_exc()}", flush=True)
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
