"""What the wheel installs."""

import os
import re
import shutil
import sys
from pathlib import Path

import symra
from jobs import as_job, run

ROOT = Path(__file__).parents[2]


def check_commands(folder: Path, env: dict[str, str]) -> None:
    """Runs the demo, and a program in C and in C++, away from the checkout."""
    assert run("symra", "demo", "sync", "-n", 2, cwd=folder, env=env).count("[PASS]") == 2
    for compiler, source in [("oshcc", "ring.c"), ("oshc++", "ring.cc")]:
        shutil.copy(ROOT / "examples/ring.c", folder / source)
        flags = run(compiler, "--showme", env=env)
        assert str(ROOT) not in flags and "/symra/include" in flags
        run(compiler, source, "-o", "ring", cwd=folder, env=env)
        assert run("oshrun", "-n", 3, "./ring", cwd=folder, env=env) == "the token came back as 3\n"


def test_the_commands_the_library_and_the_headers_are_installed(tmp_path):
    check_commands(tmp_path, {})
    assert {"shmem.h", "shmemx.h", "symra.cuh", "mpp"} <= set(os.listdir(symra.include_dir()))
    assert os.path.realpath(symra.library_dir()) in run("oshcc", "--showme:link")
    assert run(sys.executable, "-m", "symra", "--version") == f"symra {symra.__version__}\n"


def test_it_needs_no_other_package_and_no_cuda():
    program = """
import sys, symra
with symra.init() as world:
    data = world.alloc(2, "uint8")
    data.put(0, b"ab")
    print(bytes(data), {"numpy", "torch"} & set(sys.modules), "libcuda" in open("/proc/self/maps").read())
    try:
        world.open_gpu(0)
    except symra.GpuError:
        print("no GPU")
"""
    assert run(sys.executable, "-c", program, env={"CUDA_VISIBLE_DEVICES": ""}) == "b'ab' set() False\nno GPU\n"


def test_every_public_name_has_a_docstring():
    public = [getattr(symra, name) for name in symra.__all__ if not name.startswith("_")]
    classes = [it for it in public if isinstance(it, type) and not issubclass(it, Exception)]
    public += [getattr(it, name) for it in classes for name in dir(it) if not name.startswith("_")]
    assert len(public) > 100 and [it for it in public if not it.__doc__] == []


def test_the_first_program_prints_what_the_manual_says():
    lines = sorted(run(*as_job(4, ROOT / "examples/gather.py")).splitlines())
    assert lines == [f"PE {pe} has [10 11 12 13], whose sum is 46" for pe in range(4)]
    assert lines[0] in (ROOT / "docs/first-programs.md").read_text()


def test_the_manuals_programs_print_what_it_says():
    examples = re.findall(r"```python\n(import .*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    assert examples
    for example in examples:
        promised = re.findall(r"print\(.*# (.*)", example)
        assert sorted(run(*as_job(2, "-c", example)).splitlines()) == sorted(2 * promised)
