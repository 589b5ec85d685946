"""PyTorch's collectives, made of those of a team on the host or on a GPU.

Each takes the team, the tensors that it writes and those that it reads. They run in inference mode, where any tensor
can be written on any thread. Those that only move elements move bytes, and so take every type.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import torch
import torch.distributed as dist
from torch import Tensor

from .._symra import Team
from ..errors import MismatchError
from ._tensors import as_bytes, fill, flat, is_dense, padded, require, written

if TYPE_CHECKING:
    from ._cuda import StreamTeam

AnyTeam: TypeAlias = "Team | StreamTeam"
Tensors: TypeAlias = list[Tensor]
TeamOp: TypeAlias = Literal["sum", "product", "min", "max", "and", "or", "xor"]
Op: TypeAlias = TeamOp | Literal["average"]

# By number, since PyTorch takes a microsecond to compare its own objects.
_OPS: dict[int, Op] = {
    dist.ReduceOp.SUM.value: "sum",
    dist.ReduceOp.AVG.value: "average",
    dist.ReduceOp.PRODUCT.value: "product",
    dist.ReduceOp.MIN.value: "min",
    dist.ReduceOp.MAX.value: "max",
    dist.ReduceOp.BAND.value: "and",
    dist.ReduceOp.BOR.value: "or",
    dist.ReduceOp.BXOR.value: "xor",
}
_OF_BOOLS: dict[Op, TeamOp] = {"sum": "max", "product": "min"}


def op_of(op: Any) -> Op:
    kind = getattr(op, "op", op)
    try:
        return _OPS[kind.value]
    except KeyError:
        raise NotImplementedError(f"the symra backend does not support {kind}") from None


def all_reduce(team: AnyTeam, tensors: Tensors, _: Tensors, op: Op) -> None:
    for tensor in tensors:
        # The usual case makes no call of PyTorch's, each of which would take longer than a short reduction.
        if op != "average" and tensor.dtype is not torch.bool and is_dense(tensor):
            team.all_reduce(tensor, op=op)
        else:
            with torch.inference_mode(), written(tensor) as elements:
                _combine(team, elements, elements, op)


@torch.inference_mode()
def reduce(team: AnyTeam, tensors: Tensors, _: Tensors, op: Op, root: int) -> None:
    _check_root(team, root)
    all_reduce(team, tensors if team.my_pe == root else [tensor.clone() for tensor in tensors], [], op)


@torch.inference_mode()
def reduce_scatter_single(team: AnyTeam, outputs: Tensors, inputs: Tensors, op: Op) -> None:
    for output, source in zip(outputs, inputs, strict=True):
        _check_sizes("reduce_scatter", source, output, source.numel() == output.numel() * team.n_pes)
        with written(output) as elements:
            _combine(team, flat(source), elements, op)


@torch.inference_mode()
def reduce_scatter(team: AnyTeam, outputs: Tensors, inputs: Tensors, op: Op) -> None:
    _check_list("reduce_scatter", team, inputs, outputs[0])
    rows = padded(inputs)
    own = rows[team.my_pe]
    _combine(team, flat(rows), own, op)
    fill(outputs[0], own)


def _combine(team: AnyTeam, source: Tensor, output: Tensor, op: Op) -> None:
    """An all-reduce in place if the two are one, and otherwise a reduce-scatter."""
    is_in_place = source is output
    if output.dtype is torch.bool:
        require(op != "average", "ReduceOp.AVG does not apply to bool")
        source, output, op = source.view(torch.uint8), output.view(torch.uint8), _OF_BOOLS.get(op, op)
    sums = output
    if op == "average" and output.dtype is not torch.bfloat16 and output.dtype.itemsize < 4:
        # The sum of such short numbers can overflow where their average does not.
        source = source.to(torch.float32 if source.is_floating_point() else torch.int32)
        sums = source if is_in_place else source.new_empty(output.shape)
    if is_in_place:
        team.all_reduce(sums, op="sum" if op == "average" else op)
    else:
        team.reduce_scatter(source, sums, op="sum" if op == "average" else op)
    if op == "average":
        sums.div_(team.n_pes, rounding_mode=None if sums.is_floating_point() or sums.is_complex() else "trunc")
    if sums is not output:
        output.copy_(sums)


@torch.inference_mode()
def broadcast(team: AnyTeam, tensors: Tensors, _: Tensors, root: int) -> None:
    for tensor in tensors:
        if team.my_pe == root:
            team.broadcast(as_bytes(tensor), root)
        else:
            with written(tensor) as elements:
                team.broadcast(elements.view(torch.uint8), root)


@torch.inference_mode()
def all_gather_single(team: AnyTeam, outputs: Tensors, inputs: Tensors) -> None:
    for output, source in zip(outputs, inputs, strict=True):
        _check_sizes("all_gather", source, output, source.numel() * team.n_pes == output.numel())
        with written(output) as elements:
            team.all_gather(as_bytes(source), elements.view(torch.uint8))


@torch.inference_mode()
def all_gather(team: AnyTeam, outputs: Tensors, inputs: Tensors) -> None:
    _check_list("all_gather", team, outputs, inputs[0])
    rows = inputs[0].new_empty(team.n_pes, max(output.numel() for output in outputs))
    own = rows[team.my_pe]
    own[: inputs[0].numel()] = flat(inputs[0])
    team.all_gather(as_bytes(own), as_bytes(rows))
    for output, row in zip(outputs, rows, strict=True):
        fill(output, row)


@torch.inference_mode()
def all_to_all_single(
    team: AnyTeam, outputs: Tensors, inputs: Tensors, output_splits: list[int], input_splits: list[int]
) -> None:
    (output,), (source,) = outputs, inputs
    sent, expected = _bytes_of_splits(team, source, input_splits), _bytes_of_splits(team, output, output_splits)
    is_even = not (input_splits or output_splits)
    _check_sizes("all_to_all_single", source, output, not is_even or sent == expected)
    with written(output) as elements:
        if is_even:
            team.all_to_all(as_bytes(source), elements.view(torch.uint8))
        else:
            _swap(team, as_bytes(source), sent, elements.view(torch.uint8), expected)


@torch.inference_mode()
def all_to_all(team: AnyTeam, outputs: Tensors, inputs: Tensors) -> None:
    require(len(inputs) == team.n_pes, f"all_to_all: {len(inputs)} inputs were given for {team.n_pes} ranks")
    _check_list("all_to_all", team, outputs, inputs[team.my_pe])
    _check_list("all_to_all", team, inputs, outputs[team.my_pe])
    _swap_lists(team, outputs, inputs)


@torch.inference_mode()
def gather(team: AnyTeam, outputs: Tensors, inputs: Tensors, root: int) -> None:
    _check_root(team, root)
    nothing = inputs[0].new_empty(0)
    if team.my_pe == root:
        _check_list("gather", team, outputs, inputs[0])
    sent = [inputs[0] if pe == root else nothing for pe in range(team.n_pes)]
    _swap_lists(team, outputs or [nothing] * team.n_pes, sent)


@torch.inference_mode()
def gather_single(team: AnyTeam, outputs: Tensors, inputs: Tensors, root: int) -> None:
    if team.my_pe != root:
        gather(team, [], inputs, root)
        return
    _check_sizes("gather", inputs[0], outputs[0], inputs[0].numel() * team.n_pes == outputs[0].numel())
    with written(outputs[0]) as elements:
        gather(team, list(elements.view(team.n_pes, inputs[0].numel())), inputs, root)


@torch.inference_mode()
def scatter(team: AnyTeam, outputs: Tensors, inputs: Tensors, root: int) -> None:
    _check_root(team, root)
    nothing = outputs[0].new_empty(0)
    if team.my_pe == root:
        _check_list("scatter", team, inputs, outputs[0])
    expected = [outputs[0] if pe == root else nothing for pe in range(team.n_pes)]
    _swap_lists(team, expected, inputs or [nothing] * team.n_pes)


def _swap_lists(team: AnyTeam, outputs: Tensors, inputs: Tensors) -> None:
    counts = [output.numel() for output in outputs]
    received = outputs[0].new_empty(sum(counts))
    source, sent = torch.cat([as_bytes(it) for it in inputs]), [it.nbytes for it in inputs]
    _swap(team, source, sent, as_bytes(received), [output.nbytes for output in outputs])
    for output, part in zip(outputs, received.split(counts), strict=True):
        fill(output, part)


def _swap(team: AnyTeam, source: Tensor, sent: list[int], output: Tensor, expected: list[int]) -> None:
    received = team.all_to_all_varying(source, sent, output)
    if received != expected:
        raise MismatchError(f"rank {team.my_pe} expected {expected} bytes from the ranks, but they sent {received}")


def _bytes_of_splits(team: AnyTeam, tensor: Tensor, splits: Sequence[int]) -> list[int]:
    require(tensor.dim() > 0, "all_to_all_single: a tensor without dimensions cannot be split")
    rows = len(tensor)
    splits = splits or [rows // team.n_pes] * team.n_pes
    fits = len(splits) == team.n_pes and min(splits) >= 0 and sum(splits) == rows
    require(fits, f"all_to_all_single: {rows} rows cannot be split as {list(splits)} among {team.n_pes} ranks")
    return [split * (tensor.nbytes // max(rows, 1)) for split in splits]


def _check_root(team: AnyTeam, root: int) -> None:
    require(0 <= root < team.n_pes, f"there is no rank {root} in a group of {team.n_pes}")


def _check_sizes(name: str, source: Tensor, output: Tensor, sizes_fit: bool) -> None:
    if not sizes_fit or source.dtype != output.dtype:
        given = [f"{tensor.numel()} of {tensor.dtype}" for tensor in (source, output)]
        require(False, f"{name}: an input with {given[0]} does not match an output with {given[1]}")


def _check_list(name: str, team: AnyTeam, tensors: Tensors, own: Tensor) -> None:
    """There is one for each rank, all of the type of `own`, and this rank's is as long as that."""
    require(len(tensors) == team.n_pes, f"{name}: a list of {len(tensors)} tensors was given for {team.n_pes} ranks")
    dtypes = {tensor.dtype for tensor in (*tensors, own)}
    require(len(dtypes) == 1, f"{name}: the tensors have different types, {sorted(map(str, dtypes))}")
    listed = tensors[team.my_pe].numel()
    require(listed == own.numel(), f"{name}: this rank's tensor has {own.numel()} elements, but {listed} in the list")
