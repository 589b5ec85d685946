"""Draws time against size, beside the peers, from the JSON of compare.py."""

import argparse
import math
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator
from tables import US, Table, load

# Text stays text, and the same rows give the same file. The background is opaque, for dark pages.
STYLE: dict[str, object] = {
    "svg.fonttype": "none",
    "svg.hashsalt": US,
    "text.parse_math": False,
    "font.family": "sans-serif",
}
STYLE |= {"font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"]}
# Told apart without colour vision too.
LINES = [("#0072b2", "-"), ("#d55e00", "--"), ("#009e73", ":"), ("#cc79a7", "-."), ("#555555", "--")]
LABELS = {"oshmem": "Open MPI's OpenSHMEM", "mpi": "Open MPI's MPI"}


def size_text(size: float, _position: object) -> str:
    power = min(max(int(math.log2(size)) // 10, 0), 3)
    return f"{size / 1024**power:g} {['B', 'KiB', 'MiB', 'GiB'][power]}"


def time_text(micros: float, _position: object) -> str:
    power = min(max(math.floor(math.log10(micros) / 3 + 1e-9), -1), 2)
    return f"{micros / 1000**power:g} {['ns', 'µs', 'ms', 's'][power + 1]}"


def default_operations(table: Table) -> list[str]:
    names = [row.operation for row in table.rows if row.bytes and table.ratio(row)]
    usual = [name for name in ["put", "broadcast", "allgather", "allreduce"] if name in names]
    return usual or sorted(dict.fromkeys(names), key=names.count, reverse=True)[:4]


def draw(table: Table, operations: list[str], title: str) -> Figure:
    across = min(len(operations), 2)
    down = math.ceil(len(operations) / across)
    figure, legend = Figure(figsize=(8.5, 0.8 + 2.7 * down), layout="constrained"), {}
    for place, operation in enumerate(operations, 1):
        axes = figure.add_subplot(down, across, place, title=operation)
        rows = sorted(
            (row for row in table.rows if row.operation == operation and row.bytes), key=lambda row: row.bytes
        )
        for column, (colour, dashes) in zip(table.columns(), LINES):
            if points := [(row.bytes, row.micros[column]) for row in rows if column in row.micros]:
                style = {"color": colour, "linestyle": dashes, "marker": "." if len(points) < 10 else ""}
                legend[LABELS.get(column, column)] = axes.plot(*zip(*points), **style)[0]
        axes.set_xscale("log", base=32)
        axes.set_yscale("log")
        for axis, text in [(axes.xaxis, size_text), (axes.yaxis, time_text)]:
            axis.set_major_formatter(FuncFormatter(text))
            axis.set_minor_locator(NullLocator())
        axes.grid(color="#e4e4e4")
    figure.suptitle(title)
    figure.legend(legend.values(), legend.keys(), loc="outside lower center", ncols=len(legend), frameon=False)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("json", type=Path)
    parser.add_argument("svg", type=Path)
    parser.add_argument("--part", help="such as host or tcp (default: the file's first)")
    parser.add_argument("-n", type=int, help="the number of PEs (default: the file's first)")
    parser.add_argument("--operations", type=lambda text: text.split(","), help="a panel for each, with commas")
    parser.add_argument("--title")
    args = parser.parse_args()
    try:
        tables = load(args.json)
    except (OSError, ValueError, TypeError, KeyError) as error:
        parser.error(f"cannot read the rows of compare.py from {args.json}: {error}")
    table = next((it for it in tables if args.part in (None, it.part) and args.n in (None, it.n_pes)), None)
    if not table:
        parser.error(f"the file has only: {', '.join(f'{it.part} with {it.n_pes} PEs' for it in tables)}")
    operations, known = args.operations or default_operations(table), {row.operation for row in table.rows if row.bytes}
    if not operations or not known.issuperset(operations):
        parser.error(f"choose --operations among: {', '.join(sorted(known))}")
    with matplotlib.rc_context(STYLE):
        title = args.title or f"Time of a call against bytes for each PE: {table.part}, {table.n_pes} PEs"
        draw(table, operations, title).savefig(args.svg, metadata={"Date": None})


if __name__ == "__main__":
    main()
