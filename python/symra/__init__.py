"""Processes (PEs) that read and write each other's CPU and GPU memory directly.

    with symra.init() as world:
        gathered = world.alloc(world.n_pes, "int32")
        for pe in range(world.n_pes):
            gathered.put_one(pe, world.my_pe, 10 + world.my_pe)
        world.barrier()
        print(gathered.numpy())

Start it as four PEs with `symra run -n 4 python program.py`, or with `torchrun`, `mpirun` or `srun`.
"""

from pathlib import Path

from ._meeting import from_mpi, from_process_group, from_store
from ._symra import (
    Array,
    Batch,
    Context,
    Deadline,
    Endpoint,
    Gpu,
    GpuArray,
    GpuTeam,
    Import,
    Lock,
    Region,
    Team,
    Transfer,
    View,
    World,
    __version__,
    gpu_count,
    init,
    new_ticket,
    within,
)
from .errors import (
    AbandonedError,
    AbortedError,
    ArgumentError,
    BusyError,
    CancelledError,
    CutOffError,
    DeadlockError,
    DescriptorError,
    DiedError,
    Error,
    ExcludedError,
    GpuError,
    LeftError,
    LinkError,
    LossError,
    MeetingError,
    MismatchError,
    NeedsStagingError,
    NotCapturableError,
    OutOfMemoryError,
    OverdueError,
    PendingError,
    SettingError,
    StaleError,
    TimedOutError,
    UnreachableError,
    WaitError,
)

__all__ = [
    "AbandonedError",
    "AbortedError",
    "ArgumentError",
    "Array",
    "Batch",
    "BusyError",
    "CancelledError",
    "Context",
    "CutOffError",
    "Deadline",
    "DeadlockError",
    "DescriptorError",
    "DiedError",
    "Endpoint",
    "Error",
    "ExcludedError",
    "Gpu",
    "GpuArray",
    "GpuError",
    "GpuTeam",
    "Import",
    "LeftError",
    "LinkError",
    "Lock",
    "LossError",
    "MeetingError",
    "MismatchError",
    "NeedsStagingError",
    "NotCapturableError",
    "OutOfMemoryError",
    "OverdueError",
    "PendingError",
    "Region",
    "SettingError",
    "StaleError",
    "Team",
    "TimedOutError",
    "Transfer",
    "UnreachableError",
    "View",
    "WaitError",
    "World",
    "__version__",
    "from_mpi",
    "from_process_group",
    "from_store",
    "gpu_count",
    "include_dir",
    "init",
    "library_dir",
    "new_ticket",
    "within",
]


def include_dir() -> str:
    """The folder with `shmem.h`, `shmemx.h` and `symra.cuh`."""
    return str(Path(__file__).with_name("include"))


def library_dir() -> str:
    """The folder with `libsymra.so`, the OpenSHMEM library for C and C++."""
    return str(Path(__file__).with_name("lib"))
