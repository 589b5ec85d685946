"""The ways to install that each take a build: `cargo xtask test --all` runs these."""

import os
import sys
from pathlib import Path

from jobs import run
from test_package import ROOT, check_commands

BUILD = 1800
OLDEST = Path.home() / ".cache/symra/oldest"
PROGRAM = """
import array, symra
with symra.init() as world:
    numbers = world.alloc(1, "int32")
    numbers.put(1 - world.my_pe, array.array("i", [5]))
    world.barrier()
    world.all_reduce(numbers)
    print(memoryview(numbers).tolist())
"""


def install(python: object, what: str, folder: Path) -> dict[str, str]:
    """Installs into a new virtual environment, and returns the variables that lead there and nowhere else."""
    env = {"PATH": f"{folder}/venv/bin:{os.environ['PATH']}", "PYTHONPATH": ""}
    run(python, "-m", "venv", folder / "venv", env=env)
    run(folder / "venv/bin/pip", "install", what, env=env, cwd=folder, deadline=BUILD)
    check_commands(folder, env)
    assert run("symra", "run", "-n", 2, "python", "-c", PROGRAM, env=env, cwd=folder) == "[10]\n" * 2
    return env


def test_the_wheel_works_with_python_3_10_and_glibc_2_28(tmp_path):
    assert "-cp310-abi3-manylinux_2_28_" in os.environ["SYMRA_WHEEL"]
    env = install(OLDEST / "bin/python", os.environ["SYMRA_WHEEL"], tmp_path)
    glibc, site = OLDEST / "x86_64-conda-linux-gnu/sysroot/lib64", tmp_path / "venv/lib/python3.10/site-packages"
    old = [glibc / "ld-2.28.so", "--library-path", f"{glibc}:{OLDEST}/lib"]
    program = f"{PROGRAM}import ctypes, os; ctypes.CDLL('{site}/symra/lib/libsymra.so')\n"
    program += "assert os.confstr('CS_GNU_LIBC_VERSION') == 'glibc 2.28'"
    command = [*old, site / "symra/bin/symra", "run", "-n", 2, *old, OLDEST / "bin/python3.10", "-c", program]
    assert run(*command, env=env | {"PYTHONPATH": str(site), "LD_BIND_NOW": "1"}) == "[10]\n" * 2


def test_pip_builds_the_checkout(tmp_path):
    install(sys.executable, str(ROOT), tmp_path)


def test_pip_builds_the_last_commit_from_a_git_url(tmp_path, monkeypatch):
    # Cargo would take the clone's products for those of the checkout.
    monkeypatch.delenv("CARGO_TARGET_DIR", raising=False)
    install(sys.executable, f"git+file://{ROOT}", tmp_path)


def test_cargo_installs_the_command(tmp_path):
    run("cargo", "install", "--locked", "--path", "crates/symra-cli", "--root", tmp_path, cwd=ROOT, deadline=BUILD)
    assert run(tmp_path / "bin/symra", "demo", "sync", "-n", 2, cwd=tmp_path).count("[PASS]") == 2


def test_the_crates_build_from_their_packages():
    crates = [f"--package={name}" for name in ("symra-verbs", "symra", "symra-c", "symra-cli")]
    run("cargo", "package", "--locked", "--allow-dirty", *crates, cwd=ROOT, deadline=BUILD)
