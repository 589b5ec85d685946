"""The rows that the C programs are asked for."""

import os
from collections.abc import Sequence
from pathlib import Path

from tables import Case

KIB, MIB = 1 << 10, 1 << 20
SIZES = [8, 4 * KIB, 256 * KIB, 8 * MIB]
BULK_COLLECTIVES = ["broadcast", "allgather", "alltoall", "allreduce"]
COLLECTIVES = ["barrier", *BULK_COLLECTIVES]
# As in programs/one_sided.h.
IN_FLIGHT = 16


def each(operations: Sequence[str], sizes: Sequence[int]) -> list[Case]:
    return [(operation, size) for operation in operations for size in sizes]


def published(sizes: Sequence[int]) -> list[Case]:
    words = each(["pingpong", "put_quiet", "put_rate", "get_word", "global_put", "fetch_add", "lock"], [8])
    return [*words, ("barrier", 0), ("malloc_free", 4 * KIB), *each(["put", "get", *BULK_COLLECTIVES], sizes)]


def ladder(step: int, largest: int) -> list[int]:
    """Powers of two and one step more, since algorithms change there. Above 1 MiB, where rows are slow, only a few."""
    small = [(1 << power) + more for power in range(21) for more in (0, step) if 1 << power >= step]
    return sorted({size for size in [*small, 2 * MIB, 4 * MIB + step, 8 * MIB, 32 * MIB, largest] if size <= largest})


def sweep(n_pes: int, span: int) -> list[Case]:
    """What fits buffers of `span` bytes. Collectives leave room for the copies that libraries make."""
    collective = power_of_two_within(span // n_pes // 4)
    odd = [size for size in [1, 13, 100, 5_001, 70_001, 1_000_003] if size * IN_FLIGHT <= span]
    elements = [size for size in [8, 104, 5_000, 70_008, 1_000_008] if size <= collective]
    atomics = ["atomic_set", "atomic_fetch", "atomic_add", "atomic_inc_rate", "swap", "compare_swap", "fetch_xor"]
    parts = [("barrier/part", 0), *each([f"{name}/part" for name in BULK_COLLECTIVES], elements)]
    return [
        *each([*atomics, "contended_add"], [8]),
        ("fetch_add_int", 4),
        *each(["put", "get"], ladder(1, span)),
        *each(["put/unaligned", "get/unaligned", "put/private", "get/private", "put_nbi", "get_nbi"], odd),
        *each(["iput", "iget"], [size for size in [4, 100, 5_000] if size <= collective]),
        *each(BULK_COLLECTIVES, ladder(4, collective)),
        *each(["collect", "max_int", "max_double", "allgather/unaligned", "allreduce/unaligned"], elements),
        *(parts if n_pes > 2 else []),
        *each(["malloc_free"], [8, MIB]),
        ("malloc_free/crowded", 4 * KIB),
    ]


def power_of_two_within(number: int) -> int:
    return 1 << max(number, 1).bit_length() - 1


def span_within_memory(n_pes: int) -> int:
    """The size of each PE's two buffers, if all together take at most a third of the memory."""
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    limit = Path("/sys/fs/cgroup/memory.max")
    if limit.exists() and (text := limit.read_text().strip()).isdecimal():
        memory = min(memory, int(text))
    return power_of_two_within(memory // 3 // (2 * n_pes))
