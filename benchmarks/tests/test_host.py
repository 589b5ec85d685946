import subprocess
from collections.abc import Callable
from pathlib import Path

import cases
import pytest

OPEN_MPI = Path.home() / ".cache/symra/openmpi"


def test_every_contender_times_its_rows(compare: Callable) -> None:
    if not OPEN_MPI.exists():
        pytest.skip("needs Open MPI")
    status, printed, [table] = compare("host", "--quick", "--open-mpi", OPEN_MPI)
    assert (status, table.failures) == (0, {})
    assert [(row.operation, row.bytes) for row in table.rows] == cases.published(cases.SIZES[:3])
    for row in table.rows:
        assert set(row.micros) == {"symra", "oshmem"} | ({"mpi"} if row.operation in cases.COLLECTIVES else set())
    assert "over 27 rows" in printed


def test_a_wrong_result_a_crash_and_a_hang_each_lose_one_operation(compare: Callable, tmp_path: Path) -> None:
    faults = """#include <signal.h>
        #include <unistd.h>
        void shmem_fcollect32(void) {}
        void shmem_alltoall32(void) { raise(SIGKILL); }
        void shmem_getmem(void) { pause(); }"""
    subprocess.run(["gcc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "faults.so"], input=faults.encode())
    args = ["--quick", "--timeout", 2, "--only", "all,get", "--open-mpi", tmp_path]
    status, printed, [table] = compare("host", *args, LD_PRELOAD=str(tmp_path / "faults.so"))
    assert status == 1
    assert {row.operation for row in table.rows} == {"get_word", "allreduce"}
    assert [failure.split()[1] for failure in table.failures["symra"]] == ["get", "allgather", "alltoall"]
    assert "WRONG RESULT: allgather" in printed
    assert "FAILED, mpi: in the build" in printed


def test_the_sweep_of_rust_has_each_variant_and_floors_but_over_links(compare: Callable) -> None:
    status, _, [table] = compare("rust", "--sweep", "--sizes", 100, "--only", "scan")
    has_floor = {row.operation: "floor" in row.micros for row in table.rows}
    assert (status, has_floor) == (0, {"scan": True, "scan/private": True, "scan/unaligned": True, "scan/tcp": False})
