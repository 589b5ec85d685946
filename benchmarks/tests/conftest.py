import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(BENCHMARKS))

from tables import Table, load  # noqa: E402


@pytest.fixture
def compare(tmp_path: Path) -> Callable[..., tuple[int, str, list[Table]]]:
    """Runs the driver with more variables, and returns its status, its report and its tables."""

    def run(*args: object, **env: str) -> tuple[int, str, list[Table]]:
        built, saved = os.environ.get("SYMRA_BUILT", BENCHMARKS.parent / "target/release"), tmp_path / "rows.json"
        command = [sys.executable, BENCHMARKS / "compare.py", "--symra", built, "--json", saved, *map(str, args)]
        done = subprocess.run(command, env=os.environ | env, stdout=subprocess.PIPE, text=True, timeout=300)
        return done.returncode, done.stdout, load(saved)

    return run
