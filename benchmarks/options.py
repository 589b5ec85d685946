"""The driver's command line."""

import argparse
from pathlib import Path

from jobs import HERE

PARTS = ["host", "tcp", "rust", "python", "gpu"]
ABOUT = """Times symra beside its peers, in turns, and prints the rows by their gaps.

  host    one C program on shared memory, beside Open MPI's OpenSHMEM and MPI
  tcp     the same over TCP on loopback
  rust    the Rust API beside the hardware's floor
  python  the Python API beside Rust, and torch.distributed beside gloo
  gpu     PEs that share a GPU, beside NVSHMEM and PyTorch's symmetric memory"""


class Options(argparse.Namespace):
    parts: list[str]
    n_pes: list[int]
    sweep: bool
    quick: bool
    sizes: list[int] | None
    only: list[str]
    rounds: int | None
    largest: int
    timeout: int
    json: Path
    symra: Path
    open_mpi: Path
    python: str

    def wants(self, operation: str) -> bool:
        return operation.startswith(tuple(self.only))


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def positives(text: str) -> list[int]:
    return list(dict.fromkeys(map(positive, text.split(","))))


def folder(text: str) -> Path:
    return Path(text).resolve()


def parse() -> Options:
    parser = argparse.ArgumentParser(description=ABOUT, formatter_class=argparse.RawDescriptionHelpFormatter)
    add, target = parser.add_argument, HERE.parent / "target"
    add("parts", nargs="*", metavar="WHAT", help="default: host and tcp")
    add("-n", dest="n_pes", type=positives, default=[2], help="numbers of PEs, such as 2,3,7,16 (default: 2)")
    add("--sweep", action="store_true", help="for host, tcp and rust, add operations and sizes that nobody tuned for")
    add("--quick", action="store_true", help="short batches and small sizes, to see that it runs")
    add("--sizes", type=positives, help="bytes for each PE, in place of the published sizes")
    add("--only", type=lambda text: text.split(","), default=[""], help="the operations whose names start so")
    add("--rounds", type=positive, help="turns, of which a row is the median (default: 1, or 3 for plain host and tcp)")
    add("--largest", type=positive, default=1 << 30, help="the sweep's most bytes, from 1 MiB (default: 1 GiB)")
    add("--timeout", type=positive, default=20, help="seconds that a row of host or tcp may take (default: 20)")
    add("--json", type=Path, default=target / "compare.json", help="gets the rows (default: target/compare.json)")
    add("--symra", type=folder, default=target / "release", help="the folder with symra and libsymra.so")
    add("--open-mpi", type=folder, help="the folder of Open MPI 5 with UCX, which may have been moved")
    add("--python", default="python3", help="for python: an interpreter with symra, NumPy and torch")
    options = parser.parse_intermixed_args(namespace=Options())
    options.parts = options.parts or PARTS[:2]
    if unknown := [part for part in options.parts if part not in PARTS]:
        parser.error(f"{unknown[0]!r} is none of {', '.join(PARTS)}")
    if min(options.n_pes) < 2:
        parser.error("it takes at least 2 PEs")
    if any(size % 4 for size in options.sizes or []):
        parser.error("sizes are multiples of 4")
    if not options.open_mpi and {"host", "tcp"} & set(options.parts):
        parser.error("host and tcp need --open-mpi; `cargo xtask compare` installs it")
    if not (options.symra / "symra").is_file():
        parser.error(f"there is no symra in {options.symra}: build it, or give --symra")
    return options
