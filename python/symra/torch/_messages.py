"""A group's sends and receives. CUDA tensors pass through host memory."""

from datetime import timedelta

import torch
from torch import Tensor

from ._mail import Mail, Message
from ._tensors import as_bytes, fill, is_dense, plain, require
from ._work import Pending


class Receiving(Pending):
    """A tensor that cannot be written in place is filled by whoever first finds the message complete."""

    def __init__(self, tensor: Tensor, staged: Tensor | None, message: Message, pes: list[int], limit: float) -> None:
        source = f"rank {pes.index(message.pes[0])}" if len(message.pes) == 1 else "any rank"
        super().__init__([tensor], message.outcome, f"a message with tag {message.tag} from {source}", limit)
        self._staged, self._message, self._pes = staged, message, pes

    def wait(self, timeout: timedelta | None = None) -> bool:
        super().wait(timeout)
        staged, self._staged = self._staged, None
        if staged is not None:
            with torch.inference_mode():
                fill(self._tensors[0], staged)
        return True

    def is_completed(self) -> bool:
        return super().is_completed() and (self.exception() is not None or self.wait())

    def source_rank(self) -> int:
        self.wait()
        return self._pes.index(self._message.pes[0])

    _source_rank = source_rank


class Messages:
    def __init__(self, mail: Mail, key: int, pes: list[int], rank: int) -> None:
        """`key` tells this group's messages from those of others, and `pes` has each rank's PE."""
        self._mail, self._key, self._pes, self._rank = mail, key, pes, rank

    def send(self, tensors: list[Tensor], rank: int, tag: int, limit: float) -> Pending:
        data = as_bytes(_only(tensors).detach()).cpu()
        message = Message(self._key, tag, [self._pe_of(rank)], data)
        self._mail.send(message)
        return Pending(tensors, message.outcome, f"rank {rank} to receive a message with tag {tag}", limit)

    def receive(self, tensors: list[Tensor], rank: int | None, tag: int, limit: float) -> Receiving:
        tensor = _only(tensors)
        others = self._pes[: self._rank] + self._pes[self._rank + 1 :]
        require(rank is not None or bool(others), "a group of one has no other rank to receive from")
        is_direct = tensor.is_cpu and is_dense(tensor)
        staged = None if is_direct else torch.empty(tensor.numel(), dtype=tensor.dtype, device="cpu")
        data = as_bytes(tensor.detach() if staged is None else staged)
        message = Message(self._key, tag, others if rank is None else [self._pe_of(rank)], data)
        work = Receiving(tensor, staged, message, self._pes, limit)
        self._mail.receive(message)
        return work

    def _pe_of(self, rank: int) -> int:
        require(0 <= rank < len(self._pes), f"there is no rank {rank} in a group of {len(self._pes)}")
        return self._pes[rank]


def _only(tensors: list[Tensor]) -> Tensor:
    require(len(tensors) == 1, f"a message is one tensor, not {len(tensors)}")
    return plain(tensors[0])
