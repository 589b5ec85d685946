"""Times symra beside its peers. `cargo xtask compare` installs them and runs this; see `--help`."""

import sys
import tempfile
from pathlib import Path

import gpu
import openshmem
import python_api
import report
import rust
from options import parse
from tables import US, Table, save

PARTS = {
    "host": openshmem.compare,
    "tcp": openshmem.compare,
    "python": python_api.compare,
    "rust": rust.compare,
    "gpu": gpu.compare,
}


def main() -> int:
    """Fails if symra does. A peer's failure is only reported."""
    options = parse()
    tables: list[Table] = []
    for part in options.parts:
        with tempfile.TemporaryDirectory() as work:
            for table in PARTS[part](part, options, Path(work)):
                tables.append(table)
                report.show(table)
                save(tables, options.json)
    if on_a_gpu := [table for table in tables if table.part == "gpu"]:
        print("", *report.markdown(on_a_gpu), sep="\n")
    print(f"\nThe rows are in {options.json}.")
    return any(US in table.failures for table in tables)


if __name__ == "__main__":
    sys.exit(main())
