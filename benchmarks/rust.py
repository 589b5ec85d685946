"""The times of `symra bench ops`, and the part `rust`: those beside their floors."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from cases import MIB, SIZES, ladder
from jobs import output_of
from options import Options
from tables import US, Table, Times, join


def bench_ops(
    options: Options, n_pes: int, sizes: Sequence[int], flags: Sequence[str], env: Mapping[str, str]
) -> tuple[Times, Times]:
    """Returns symra's times, and their floors."""
    command = [str(options.symra / "symra"), "bench", "ops", "--json", "-n", str(n_pes)]
    command += ["--sizes", ",".join(map(str, sizes)), *flags, *(["--quick"] if options.quick or options.sweep else [])]
    rows = {(row["operation"], row["bytes"]): row for row in json.loads(output_of(command, env))["rows"]}
    floors = {case: row["floor_micros"] for case, row in rows.items() if row.get("floor_micros")}
    return {case: row["micros"] for case, row in rows.items()}, floors


def variants(n_pes: int) -> dict[str, tuple[list[str], dict[str, str]]]:
    """The sweep's flags and settings, by what they add to a row's name."""
    collectives = ["--only", "broadcast,all_,reduce_,scan"]
    teams = {"/teams": (["--teams", "2", *collectives], dict[str, str]())} if n_pes >= 4 else {}
    return {
        "/private": (["--private", *collectives], {}),
        "/unaligned": (["--offset", "5", "--only", "put,get,broadcast,all_,reduce_,scan"], {}),
        "/tcp": ([], {"SYMRA_TRANSPORT": "tcp"}),
    } | teams


def compare(part: str, options: Options, _work: Path) -> Iterator[Table]:
    for n_pes in options.n_pes:
        swept = [1, *ladder(4, min(options.largest, 32 * MIB // n_pes))]
        sizes = options.sizes or (swept if options.sweep else SIZES[: 2 if options.quick else None])
        runs: dict[str, list[Times]] = {US: [], "floor": []}
        for _ in range(options.rounds or 1):
            for suffix, (flags, env) in ({"": ([], {})} | (variants(n_pes) if options.sweep else {})).items():
                for column, times in zip(runs.values(), bench_ops(options, n_pes, sizes, flags, env)):
                    column.append({(name + suffix, size): micros for (name, size), micros in times.items()})
        yield Table(part, n_pes, [], [row for row in join(runs) if options.wants(row.operation)], "floor")
