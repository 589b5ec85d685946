"""The part `gpu`: PEs that share a GPU, beside NVSHMEM and PyTorch's symmetric memory."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from jobs import PROGRAMS, Failed, attempt
from options import Options
from rust import bench_ops
from tables import US, Case, Table, Times, join, read_lines

SIZES = [1 << 10, 16 << 10, 256 << 10, 4 << 20]
SYSTEM_SCOPE = "at system scope"
# The headings in the output of gpu_peers.sh.
PEERS = {"NVSHMEM": "# NVSHMEM\n", "PyTorch": "# PyTorch symmetric memory\n"}
# What symra calls the peers' rows.
NAMES = {
    "kernel_barrier": "barrier",
    "signal_pingpong": "signal_ping_pong",
    "allgather": "all_gather",
    "alltoall": "all_to_all",
    "allreduce": "all_reduce",
}
PACKAGES = {"torch": "PyPI's torch", "nvidia.nvshmem": "nvidia.nvshmem, which PyPI's torch brings on Linux"}
TOOLS = ["nvcc", "nvidia-cuda-mps-control", "nvidia-smi"]
# The script has a limit of its own for each of its runs.
PEER_SECONDS = 1800


def missing() -> list[str]:
    absent = [
        what for module, what in PACKAGES.items() if attempt(["python3", "-c", f"import {module}"], {}, 300).failure
    ]
    return [f"python3 lacks {what}" for what in absent] + [f"no {tool}" for tool in TOOLS if not shutil.which(tool)]


def ours(case: Case) -> Case:
    return NAMES.get(case[0], case[0]), case[1]


def measure(options: Options, n_pes: int, lacks: list[str]) -> Table:
    sizes = options.sizes or SIZES[: 1 if options.quick else None]
    runs: dict[str, list[Times]] = {name: [] for name in [US, SYSTEM_SCOPE, "floor", *PEERS]}
    failures = {"the peers": ["; ".join(lacks)]} if lacks else {}
    ways: dict[Case, dict[str, str]] = {}
    for _ in range(options.rounds or 1):
        for column, scope in [(US, "0"), (SYSTEM_SCOPE, "1")]:
            try:
                times, floors = bench_ops(options, n_pes, sizes, ["--memory", "gpu"], {"SYMRA_GPU_SYSTEM_SCOPE": scope})
                runs[column].append(times)
                runs["floor"] += [floors] if column == US else []
            except Failed as failure:
                failures.setdefault(US, []).append(f"with SYMRA_GPU_SYSTEM_SCOPE={scope}: {failure}")
        if lacks:
            continue
        outcome = attempt(["bash", PROGRAMS / "gpu_peers.sh", str(n_pes), *map(str, sizes)], {}, PEER_SECONDS)
        if outcome.failure:
            failures.setdefault("the peers", []).append(outcome.failure)
        rest = outcome.output
        for peer, heading in reversed(PEERS.items()):
            rest, _, section = rest.partition(heading)
            times, remarks = read_lines(section)
            runs[peer].append({ours(case): micros for case, micros in times.items()})
            for case, remark in remarks.items():
                ways.setdefault(ours(case), {})[peer] = f"{peer}: {remark}"
    table = Table(
        "gpu", n_pes, list(PEERS), [row for row in join(runs) if options.wants(row.operation)], None, failures
    )
    for row in table.rows:
        ratio = table.ratio(row, SYSTEM_SCOPE)
        behind = [f"behind {SYSTEM_SCOPE}: {ratio:.2f}"] if ratio and ratio < 1 else []
        row.note = "; ".join([*behind, *ways.get((row.operation, row.bytes), {}).values()])
    return table


def compare(_part: str, options: Options, _work: Path) -> Iterator[Table]:
    lacks = missing()
    for n_pes in options.n_pes:
        yield measure(options, n_pes, lacks)
