"""What the examples share: choosing a device, checking, and timing contenders in turns."""

import os
import statistics
import time
from collections.abc import Callable, Mapping

import torch
import torch.distributed as dist

Call = Callable[[], object]


def use_device(kind: str) -> torch.device:
    """The host, or this rank's GPU. Ranks share GPUs if there are too few, which needs MPS."""
    if kind == "cpu":
        return torch.device("cpu")
    if not torch.cuda.is_available():
        raise SystemExit("this needs a GPU, and a PyTorch that was built for CUDA")
    # Without it, PyTorch's symmetric memory refuses ranks that share a GPU.
    os.environ.setdefault("TORCH_SYMM_MEM_ALLOW_OVERLAPPING_DEVICES", "1")
    device = torch.device("cuda", int(os.environ["LOCAL_RANK"]) % torch.cuda.device_count())
    torch.cuda.set_device(device)
    return device


def say(text: str) -> None:
    if dist.get_rank() == 0:
        print(text, flush=True)


def expect(holds: bool, what: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED on rank {dist.get_rank()}: {what}")


def wait_for_the_gpu() -> None:
    if torch.cuda.is_initialized():
        torch.cuda.synchronize()


def settle() -> None:
    wait_for_the_gpu()
    dist.barrier()


def slowest(seconds: float) -> float:
    longest = torch.tensor(seconds, dtype=torch.float64)
    dist.all_reduce(longest, dist.ReduceOp.MAX)
    return longest.item()


def race(contenders: Mapping[str, Call], turns: int, *, host_only: bool = False) -> dict[str, float]:
    """Each one's median time in seconds, on the slowest rank. They take turns, and so meet the same load."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(turns):
        for name, call in contenders.items():
            settle()
            start = time.perf_counter()
            call()
            if not host_only:
                wait_for_the_gpu()
            times[name].append(slowest(time.perf_counter() - start))
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def repeated(call: Call, times: int) -> Call:
    def calls() -> None:
        for _ in range(times):
            call()

    return calls


def captured(call: Call) -> Call:
    """The replay of a CUDA graph of the call. It runs once beforehand, which loads its kernels."""
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    settle()
    with torch.cuda.stream(stream):
        call()
    settle()
    # Threads of the process group may use CUDA meanwhile.
    with torch.cuda.graph(graph, stream=stream, capture_error_mode="thread_local"):
        call()
    settle()
    return graph.replay
