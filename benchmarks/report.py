"""Prints a table by its gaps. `python3 report.py FILE...` prints saved ones again."""

import argparse
import math
import statistics
from collections.abc import Iterator
from pathlib import Path

from tables import US, Case, Row, Table, load

# No size may take longer than a larger one by more than this.
TOLERANCE = 1.2


def by_gap(table: Table) -> list[Row]:
    return sorted(table.rows, key=lambda row: table.ratio(row) or math.inf)


def losses(table: Table) -> list[Row]:
    """The rows where a peer is faster, or symra takes over twice the floor."""
    return [row for row in by_gap(table) if (table.ratio(row) or math.inf) < (1 if table.peers else 0.5)]


def means(table: Table) -> dict[str, tuple[float, int]]:
    """The geometric mean of each set's ratios, and their number."""
    ratios: dict[str, list[float]] = {}
    for row in table.rows:
        if ratio := table.ratio(row):
            for name in row.sets or ["all"]:
                ratios.setdefault(name, []).append(ratio)
    return {name: (statistics.geometric_mean(values), len(values)) for name, values in ratios.items()}


def inversions(table: Table) -> list[tuple[Row, Row]]:
    """Each row that takes symra too much longer than a larger size, with the fastest of those; the worst first."""
    ours, found = [row for row in table.rows if US in row.micros], []
    for row in ours:
        larger = (other for other in ours if other.operation == row.operation and other.bytes > row.bytes)
        fastest = min(larger, key=lambda other: other.micros[US], default=row)
        if row.micros[US] > TOLERANCE * fastest.micros[US]:
            found.append((row, fastest))
    return sorted(found, key=lambda pair: pair[1].micros[US] / pair[0].micros[US])


def grid(table: Table, rows: list[Row]) -> Iterator[str]:
    columns = table.columns()
    cells = [["µs", "bytes", *columns, "ratio", ""]]
    for row in rows:
        times = [f"{row.micros[name]:.4f}" if name in row.micros else "" for name in columns]
        ratio = table.ratio(row)
        cells.append(
            [row.operation, str(row.bytes), *times, f"{ratio:.{2 if ratio >= 0.1 else 3}f}" if ratio else "", row.note]
        )
    widths = [max(map(len, column)) for column in zip(*cells)]
    for name, *numbers, note in cells:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:]), note]).rstrip()


def lines(table: Table) -> Iterator[str]:
    against = f"the best of {', '.join(table.peers)}" if table.peers else table.floor
    yield f"\n== {table.part}, {table.n_pes} PEs. A ratio is {against} over symra: above 1, symra is ahead."
    yield from grid(table, by_gap(table))
    yield f"\nGeometric means ({table.part}, {table.n_pes} PEs):"
    for name, (mean, count) in means(table).items():
        yield f"{name}: {mean:.2f} over {count} rows"
    lost = losses(table)
    yield f"\nRows where symra {'loses' if table.peers else 'takes over twice the floor'}: {len(lost)}"
    if lost:
        yield from grid(table, lost)
    inverted = inversions(table)
    yield f"\nSizes that take symra over {TOLERANCE - 1:.0%} longer than a larger one: {len(inverted)}"
    for row, larger in inverted:
        yield (
            f"{row.operation}: {row.micros[US]:.4f} µs at {row.bytes} bytes,"
            f" {row.micros[US] / larger.micros[US]:.2f} times the {larger.micros[US]:.4f} at {larger.bytes}"
        )
    for contender, failures in table.failures.items():
        for failure in failures:
            yield f"\nFAILED, {contender}: {failure}"


def markdown(tables: list[Table]) -> Iterator[str]:
    """One table of symra's rows, whose cells have a time for each number of PEs."""
    columns = list(dict.fromkeys(name for table in tables for name in table.columns()))
    times = [{(row.operation, row.bytes): row.micros for row in table.rows if US in row.micros} for table in tables]
    yield f"| µs for {' / '.join(str(table.n_pes) for table in tables)} PEs | bytes | {' | '.join(columns)} |"
    yield "|---" * (len(columns) + 2) + "|"

    def cell(case: Case, column: str) -> str:
        values = [rows.get(case, {}).get(column) for rows in times]
        return " / ".join(rounded(value) if value else "-" for value in values) if any(values) else ""

    for case in sorted({case for rows in times for case in rows}):
        yield f"| {case[0]} | {case[1]} | {' | '.join(cell(case, column) for column in columns)} |"


def rounded(micros: float) -> str:
    return f"{micros:.3g}" if micros < 100 else f"{micros:,.0f}"


def show(table: Table) -> None:
    print("\n".join(lines(table)), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    for path in parser.parse_args().files:
        for saved in load(path):
            show(saved)
