"""Builds the kernels of moe.cu, and launches them on PyTorch's current stream."""

import ctypes
import shutil
import subprocess
import tempfile
from pathlib import Path

import symra
import torch
import torch.distributed as dist
from torch import Tensor

# As in moe.cu.
TOKENS, HIDDEN, EXPERTS, TOP_K, MOST_PES = 128, 7168, 256, 8, 32


def build() -> ctypes.CDLL:
    """Rank 0 compiles for all, which are on one host."""
    if shutil.which("nvcc") is None:
        raise SystemExit("this needs nvcc on the PATH")
    with tempfile.TemporaryDirectory() as folder:
        path = [f"{folder}/moe.so"]
        if dist.get_rank() == 0:
            options = ["-arch=sm_{}{}".format(*torch.cuda.get_device_capability()), "-shared", "-Xcompiler=-fPIC"]
            source = Path(__file__).with_name("moe.cu")
            subprocess.run(["nvcc", *options, "-I", symra.include_dir(), source, "-o", path[0]], check=True)
        dist.broadcast_object_list(path)
        library = ctypes.CDLL(path[0])
        dist.barrier()
    library.launch_dispatch.restype = library.launch_combine.restype = ctypes.c_char_p
    return library


class Exchange:
    """After `dispatch`, `rows` starts with `sizes[0]` rows for this PE's first expert, and so on."""

    def __init__(self, world: symra.World, gpu: symra.Gpu, blocks: int) -> None:
        """Collective."""
        if world.n_pes > MOST_PES or not all(map(gpu.is_mapped, range(world.n_pes))):
            raise SystemExit(f"this takes up to {MOST_PES} PEs, whose GPUs map each other's memory")
        self.experts_per_pe = -(-EXPERTS // world.n_pes)
        self._kernels, self._blocks = build(), blocks
        self._board = gpu.alloc(self._kernels.board_bytes(), "uint8").torch()
        # Room for every choice of every PE.
        self.rows: Tensor = gpu.alloc((world.n_pes * TOKENS * TOP_K, HIDDEN), "bfloat16").torch()
        # Only now, since calls on arrays that are younger than the handle are slower.
        self._handle = gpu.handle
        self.sizes = self.rows.new_zeros(self.experts_per_pe, dtype=torch.int32)
        self._places = self.sizes.new_zeros(TOKENS, TOP_K, 2)

    def dispatch(self, tokens: Tensor, choices: Tensor) -> None:
        self._check(tokens, HIDDEN, torch.bfloat16)
        self._check(choices, TOP_K, torch.int64)
        self._launch("dispatch", tokens, choices, self.rows, self.sizes, self._places)

    def combine(self, weights: Tensor, tokens: Tensor) -> None:
        self._check(weights, TOP_K, torch.float32)
        self._check(tokens, HIDDEN, torch.bfloat16)
        self._launch("combine", self.rows, self._places, weights, tokens)

    def _check(self, tensor: Tensor, columns: int, dtype: torch.dtype) -> None:
        is_dense = tensor.is_contiguous() and tensor.data_ptr() % 16 == 0
        if not is_dense or (tensor.shape, tensor.dtype, tensor.device) != ((TOKENS, columns), dtype, self.rows.device):
            raise ValueError(f"expected {TOKENS} by {columns} of {dtype} on {self.rows.device}, contiguous and aligned")

    def _launch(self, kernel: str, *tensors: Tensor) -> None:
        addresses = [torch.cuda.current_stream().cuda_stream, *(it.data_ptr() for it in (self._board, *tensors))]
        launch = getattr(self._kernels, f"launch_{kernel}")
        if error := launch(self._handle, self._blocks, *map(ctypes.c_void_p, addresses)):
            raise RuntimeError(f"cannot launch {kernel}: {error.decode()}")
