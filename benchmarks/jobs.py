"""Runs other programs, so that a crash or a hang is a result."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, call

HERE = Path(__file__).resolve().parent
PROGRAMS = HERE / "programs"
Command = Sequence[str | Path]


class Failed(Exception):
    """A program could not start, failed or took too long."""


@dataclass
class Outcome:
    output: str
    # None after a success.
    failure: str | None


def attempt(command: Command, env: Mapping[str, str], seconds: float) -> Outcome:
    """Runs a command with more variables. It leaves the process group alone, so that Ctrl-C reaches the command."""
    # Files, since a process that outlives its launcher would hold a pipe open.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        limited = ["timeout", "--foreground", "--kill-after=5", str(seconds), *command]
        status = call(limited, env={**os.environ, **env}, stdin=DEVNULL, stdout=output, stderr=errors)
        output.seek(0)
        errors.seek(0)
        printed, said = (file.read().decode(errors="replace") for file in (output, errors))
    if status == 0:
        return Outcome(printed, None)
    how = f"took over {seconds:g} s" if status == 124 else f"ended with status {status}"
    words = [line for line in said.splitlines() if line.strip("- ")]
    return Outcome(printed, "\n    ".join([f"{Path(command[0]).name} {how}", *words[:8]]))


def output_of(command: Command, env: Mapping[str, str], seconds: float = 600) -> str:
    outcome = attempt(command, env, seconds)
    if outcome.failure:
        raise Failed(outcome.failure)
    return outcome.output
