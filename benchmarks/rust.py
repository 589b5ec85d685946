"""The times of `symra bench ops`."""

import json
from collections.abc import Mapping, Sequence

from jobs import output_of
from options import Options
from tables import Times


def bench_ops(
    options: Options, n_pes: int, sizes: Sequence[int], flags: Sequence[str], env: Mapping[str, str]
) -> tuple[Times, Times]:
    """Returns symra's times, and their floors."""
    command = [str(options.symra / "symra"), "bench", "ops", "--json", "-n", str(n_pes)]
    command += ["--sizes", ",".join(map(str, sizes)), *flags, *(["--quick"] if options.quick else [])]
    rows = {(row["operation"], row["bytes"]): row for row in json.loads(output_of(command, env))["rows"]}
    floors = {case: row["floor_micros"] for case, row in rows.items() if row.get("floor_micros")}
    return {case: row["micros"] for case, row in rows.items()}, floors
