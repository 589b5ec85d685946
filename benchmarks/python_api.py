"""The part `python`: what Python adds to Rust's time, and `torch.distributed` beside gloo."""

import re
from collections.abc import Iterator
from pathlib import Path

from jobs import HERE, PROGRAMS, Failed, output_of
from options import Options
from rust import bench_ops
from tables import US, Table, Times, join, read_lines

SIZES = [8, 100, 4096, 70_004, 1 << 20]
TRANSPORTS = {"mapped": "shm", "tcp": "tcp"}
ONE_THREAD = {"OMP_NUM_THREADS": "1"}


def twins(python: Times, symmetric: Times, private: Times) -> Times:
    """Rust's time for each of Python's rows that it has, on symmetric buffers or not as that one is."""
    found = {}
    for name, size in python:
        operation, _, kind = name.partition("/")
        rust = private if kind in ("numpy", "tensor") else symmetric
        if (operation, size) in rust:
            found[name, size] = rust[operation, size]
    return found


def beside_rust(options: Options, n_pes: int, path: str) -> Table:
    sizes = options.sizes or SIZES[: 2 if options.quick else None]
    env = ONE_THREAD | {"SYMRA_TRANSPORT": TRANSPORTS[path]}
    program = [options.python, str(PROGRAMS / "timings.py"), f"--only={','.join(options.only)}", *map(str, sizes)]
    command = [str(options.symra / "symra"), "run", "-n", str(n_pes), *program, *(["--quick"] if options.quick else [])]
    runs: dict[str, list[Times]] = {US: [], "rust": []}
    table = Table(f"python-{path}", n_pes, [], [], floor="rust")
    try:
        for _ in range(options.rounds or 1):
            runs[US].append(python := read_lines(output_of(command, env))[0])
            # With the barrier, since a choice of no row at all is an error there.
            only = ["--only", ",".join({"barrier", *(name.partition("/")[0] for name, _ in python)})]
            symmetric, private = (bench_ops(options, n_pes, sizes, only + more, env)[0] for more in ([], ["--private"]))
            runs["rust"].append(twins(python, symmetric, private))
    except Failed as failure:
        table.failures[US] = [str(failure)]
    table.rows = join(runs)
    for row in table.rows:
        if "rust" in row.micros:
            row.note = f"Python adds {row.micros[US] - row.micros['rust']:.3f}"
    return table


def beside_gloo(options: Options, n_pes: int) -> Table:
    # The example takes multiples of 16, and has sizes of its own.
    sizes = [str(size + -size % 16) for size in options.sizes or ([16] if options.quick else [])]
    torchrun = [options.python, "-m", "torch.distributed.run", "--standalone", "--nproc-per-node", str(n_pes)]
    command = [*torchrun, str(HERE.parent / "examples/pytorch/all_reduce.py"), *sizes]
    runs: dict[str, list[Times]] = {US: [], "gloo": []}
    failures = {}
    try:
        for _ in range(options.rounds or 1):
            output = output_of(command, ONE_THREAD | {"GLOO_SOCKET_IFNAME": "lo"})
            for name, done in runs.items():
                found = re.findall(rf"(\d+) bytes:.* {name} +([\d.]+) µs", output)
                if not found:
                    raise Failed(f"all_reduce.py printed no time of {name}")
                done.append({("all_reduce", int(size)): float(micros) for size, micros in found})
    except Failed as failure:
        failures[US] = [str(failure)]
    return Table("pytorch", n_pes, ["gloo"], join(runs), failures=failures)


def compare(_part: str, options: Options, _work: Path) -> Iterator[Table]:
    for n_pes in options.n_pes:
        for path in TRANSPORTS:
            yield beside_rust(options, n_pes, path)
        if options.wants("all_reduce"):
            yield beside_gloo(options, n_pes)
