"""Runs the real gpu_peers.sh, with stand-ins for all that needs a GPU."""

import os
from collections.abc import Callable
from pathlib import Path

import pytest

STAND_INS = {
    "symra": """
        [ $SYMRA_GPU_SYSTEM_SCOPE = 1 ] && time=5 || time=2
        row='"micros": '$time', "floor_micros": 1.'$time
        echo '{"rows": [{"operation": "barrier", "bytes": 0, '$row'}, {"operation": "all_gather", "bytes": 1024, '$row'}]}'
    """,
    "nvidia-smi": "echo H100",
    "nvidia-cuda-mps-control": "",
    "nvcc": 'while [ "$1" != -o ]; do shift; done; cp "$(dirname "$0")/nvshmem_times" "$2"',
    "nvshmem_times": """
        [ $RANK = 0 ] || exit 0
        echo "kernel_barrier 0 $((WORLD_SIZE * 2)).0  # warp"
        [ "$NVSHMEM_REDUCE_SCRATCH_SIZE" = 8M ] && echo "allgather $1 7.0" || echo "allgather $1 9.0"
    """,
    "python3": """
        [ "$2" = "import $ABSENT" ] && exit 1
        [ "$2" = --dispatch ] && exit ${DISPATCH_STATUS:-0}
        [ "$RANK" = 0 ] && echo "allgather $2 6.0  # cat"
        exit 0
    """,
}


@pytest.fixture
def gpu(compare: Callable, tmp_path: Path) -> Callable:
    for name, script in STAND_INS.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    path = f"{tmp_path}:{os.environ['PATH']}"
    return lambda *args, **env: compare("gpu", "--quick", "--symra", tmp_path, *args, PATH=path, **env)


def test_the_rows_of_all_are_joined_under_symras_names(gpu: Callable) -> None:
    status, printed, tables = gpu("-n", "2,3")
    assert (status, tables[0].failures) == (0, {})
    assert "| µs for 2 / 3 PEs | bytes | symra | at system scope | floor | NVSHMEM | PyTorch |" in printed
    assert "| barrier | 0 | 2 / 2 | 5 / 5 | 1.2 / 1.2 | 4 / 6 |  |" in printed
    assert "| all_gather | 1024 | 2 / 2 | 5 / 5 | 1.2 / 1.2 | 7 / 7 | 6 / 6 |" in printed
    assert tables[0].rows[0].note.startswith("behind at system scope: 0.80; NVSHMEM: warp")


def test_a_failure_of_the_peers_keeps_their_earlier_rows(gpu: Callable) -> None:
    status, printed, [table] = gpu(DISPATCH_STATUS="3")
    assert (status, table.rows[1].micros["PyTorch"]) == (0, 6)
    assert "FAILED, the peers: bash ended with status 3" in printed


def test_a_missing_peer_is_named(gpu: Callable) -> None:
    _, printed, [table] = gpu(ABSENT="nvidia.nvshmem")
    assert "python3 lacks nvidia.nvshmem" in printed
    assert table.columns() == ["symra", "at system scope", "floor"]
