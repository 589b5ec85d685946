"""Turns PyTorch's tensors, of any layout and type, into the flat buffers that symra takes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import torch
from torch import Tensor

from ..errors import ArgumentError


def plain(tensor: Tensor) -> Tensor:
    """The tensor that holds the elements, for one that the backend can serve."""
    if type(tensor) is not Tensor and type(tensor).__torch_dispatch__ is not Tensor.__torch_dispatch__:
        # The result of a functional collective wraps a plain tensor.
        if not hasattr(tensor, "trigger_wait"):
            raise NotImplementedError(f"the symra backend does not support tensors of class {type(tensor).__name__}")
        return plain(tensor.trigger_wait())
    if tensor.layout is not torch.strided:
        raise NotImplementedError(f"the symra backend does not support tensors of layout {tensor.layout}")
    if not (tensor.is_cpu or tensor.is_cuda):
        raise NotImplementedError(f"the symra backend does not support tensors on the device {tensor.device}")
    return tensor


def is_dense(tensor: Tensor) -> bool:
    """Whether its memory is its elements, in their order."""
    return tensor.is_contiguous() and not tensor.is_conj() and not tensor.is_neg()


def flat(tensor: Tensor) -> Tensor:
    """Its elements in one dimension: a view if it is dense, and otherwise a copy."""
    dense = tensor if is_dense(tensor) else tensor.resolve_conj().resolve_neg().contiguous()
    # `view` would keep the stride of a single element, whatever that is.
    return dense.as_strided((dense.numel(),), (1,))


def as_bytes(tensor: Tensor) -> Tensor:
    return flat(tensor).view(torch.uint8)


@contextmanager
def written(tensor: Tensor) -> Iterator[Tensor]:
    """Gives `flat(tensor)`, and sees to it that what is written there reaches the tensor."""
    elements = flat(tensor)
    yield elements
    if not is_dense(tensor):
        fill(tensor, elements)


def fill(tensor: Tensor, elements: Tensor) -> None:
    """Copies the first of some flat elements, as many as the tensor has."""
    tensor.copy_(elements[: tensor.numel()].view(tensor.shape))


def padded(tensors: Sequence[Tensor]) -> Tensor:
    """A row for each tensor, as long as the longest."""
    rows = tensors[0].new_zeros(len(tensors), max(tensor.numel() for tensor in tensors))
    for row, tensor in zip(rows, tensors, strict=True):
        row[: tensor.numel()].view(tensor.shape).copy_(tensor)
    return rows


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise ArgumentError(complaint)
