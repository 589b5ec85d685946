"""What a comparison yields, and its JSON."""

import json
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

US = "symra"

# An operation, and its bytes for each PE.
Case = tuple[str, int]
# Microseconds.
Times = dict[Case, float]


@dataclass
class Row:
    operation: str
    bytes: int
    # By column. A contender that lacks the operation or failed in it is left out.
    micros: dict[str, float]
    # The sets of rows whose means this one counts in.
    sets: list[str] = field(default_factory=list)
    note: str = ""


@dataclass
class Table:
    part: str
    n_pes: int
    # The columns that symra competes with. Without any it is set against the floor.
    peers: list[str]
    rows: list[Row]
    floor: str | None = None
    # By contender.
    failures: dict[str, list[str]] = field(default_factory=dict)

    def ratio(self, row: Row) -> float | None:
        """The better peer's time, or the floor's, over symra's: above 1, symra is ahead."""
        others = [micros for name, micros in row.micros.items() if name in (self.peers or [self.floor])]
        return min(others) / row.micros[US] if others and US in row.micros else None


def join(columns: Mapping[str, Sequence[Times]]) -> list[Row]:
    """Makes a row of each case, with the median of each column's runs that have it."""
    rows: dict[Case, Row] = {}
    for column, runs in columns.items():
        for case in dict.fromkeys(case for run in runs for case in run):
            micros = statistics.median(run[case] for run in runs if case in run)
            rows.setdefault(case, Row(*case, {})).micros[column] = micros
    return list(rows.values())


def save(tables: Sequence[Table], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps([asdict(table) for table in tables], ensure_ascii=False) + "\n", "utf-8")


def load(path: Path) -> list[Table]:
    tables = json.loads(path.read_text("utf-8"))
    return [Table(**table | {"rows": [Row(**row) for row in table["rows"]]}) for table in tables]
