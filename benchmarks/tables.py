"""What a comparison yields, and its JSON."""

import json
import re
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
    # The columns that symra competes with.
    peers: list[str]
    rows: list[Row]
    # In place of peers, the column that symra cannot beat.
    floor: str | None = None
    # By contender.
    failures: dict[str, list[str]] = field(default_factory=dict)

    def columns(self) -> list[str]:
        return list(dict.fromkeys(name for row in self.rows for name in row.micros))

    def ratio(self, row: Row, ours: str = US) -> float | None:
        """The better peer's time, or the floor's, over symra's: above 1, symra is ahead."""
        others = [micros for name, micros in row.micros.items() if name in self.peers or name == self.floor]
        return min(others) / row.micros[ours] if others and ours in row.micros else None


def join(columns: Mapping[str, Sequence[Times]]) -> list[Row]:
    """Makes a row of each case, with the median of each column's runs that have it."""
    rows: dict[Case, Row] = {}
    for column, runs in columns.items():
        for case in dict.fromkeys(case for run in runs for case in run):
            micros = statistics.median(run[case] for run in runs if case in run)
            rows.setdefault(case, Row(*case, {})).micros[column] = micros
    return list(rows.values())


def read_lines(text: str) -> tuple[Times, dict[Case, str]]:
    """The times and the remarks in lines of the form "name bytes microseconds # remark"."""
    found = re.findall(r"^(\S+) +(\d+) +(\d+\.\d+)(?: +# (.*))?$", text, re.MULTILINE)
    times = {(name, int(size)): float(micros) for name, size, micros, _ in found}
    return times, {(name, int(size)): remark for name, size, _, remark in found if remark}


def save(tables: Sequence[Table], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps([asdict(table) for table in tables], ensure_ascii=False) + "\n", "utf-8")


def load(path: Path) -> list[Table]:
    tables = json.loads(path.read_text("utf-8"))
    return [Table(**table | {"rows": [Row(**row) for row in table["rows"]]}) for table in tables]
