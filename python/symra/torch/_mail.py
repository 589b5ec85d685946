"""Sends and receives, made of puts and signals.

Each PE has a ring of slots for each sender. A message fills one slot after another, and is sent once its last piece is
in one. Whoever changes a PE's counters then adds to its bell, so a single word says that there may be work. A thread
waits on that word while any message is unfinished, so messages move whatever the program does meanwhile.
"""

import threading
from array import array
from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, field

import torch
from torch import Tensor

from .._symra import World
from ..errors import AbortedError, Error, LeftError, MismatchError

SLOTS = 4
# A slot's label has the message's group, tag and length.
LABEL = 3


@dataclass(eq=False)
class Message:
    group: int
    tag: int
    # The other PE. A receive lists all that it accepts, until one is found.
    pes: list[int]
    # Bytes in host memory.
    data: Tensor
    outcome: Future[None] = field(default_factory=Future)
    moved: int = 0

    @property
    def length(self) -> int:
        return int(self.data.numel())


class Mail:
    def __init__(self, world: World) -> None:
        """Collective."""
        self._world, self._me, n_pes = world, world.my_pe, world.n_pes
        # Long enough to hide what a piece costs Python, unless the rings would take over 8 MiB.
        self._slot_len = max(4096, min(256 << 10, (8 << 20) // (n_pes * SLOTS) // 4096 * 4096))
        self._slots = world.alloc(n_pes * SLOTS * self._slot_len, "uint8")
        self._labels = world.alloc(n_pes * SLOTS * LABEL, "int64")
        # By the other PE: the pieces that it has put here, those that it has taken there, and whether it has closed.
        self._arrived, self._freed, self._gone = (world.alloc(n_pes, "int64") for _ in range(3))
        self._bell = world.alloc(1, "int64")
        self._sent, self._taken = [0] * n_pes, [0] * n_pes

        self._lock = threading.Condition()
        self._sends: dict[int, deque[Message]] = {}
        self._receives: list[Message] = []
        # By sender: the message whose pieces are arriving.
        self._arriving: dict[int, Message] = {}
        # What had to be taken out of the way, before a receive asked for it.
        self._early: list[Message] = []
        # Settled outside the lock, since their callbacks may send.
        self._ended: deque[tuple[Message, Exception | None]] = deque()
        self._thread: threading.Thread | None = None
        self._failure: Exception | None = None
        self._is_closed = False

    def send(self, message: Message) -> None:
        with self._lock:
            self._sends.setdefault(message.pes[0], deque()).append(message)
        self._begin()

    def receive(self, message: Message) -> None:
        with self._lock:
            self._receives.append(message)
        self._begin()

    def close(self) -> None:
        """Fails what is unfinished, here and for those who wait for this PE."""
        if self._is_closed:
            return
        with self._lock:
            self._is_closed = True
            self._fail(AbortedError("the process group was destroyed before the message was complete"))
            self._lock.notify()
        self._settle()
        self._bell.atomic_add(self._me, 0, 1)
        if self._thread is not None:
            self._thread.join()
        for pe in range(self._world.n_pes):
            try:
                self._world.fence()
                self._gone.atomic_store(pe, self._me, 1)
                self._ring(pe)
            except Error:
                # A PE that cannot be reached is not waiting for this one.
                continue

    def _begin(self) -> None:
        self._step()
        with self._lock:
            if self._is_idle():
                return
            if self._thread is None:
                self._thread = threading.Thread(target=self._serve, name="symra mail", daemon=True)
                self._thread.start()
            self._lock.notify()

    def _is_idle(self) -> bool:
        return not (self._sends or self._receives or self._arriving)

    def _serve(self) -> None:
        while True:
            rung = self._bell.peek(0)
            self._step()
            with self._lock:
                if self._failure is not None:
                    return
                if self._is_idle():
                    self._lock.wait()
                    continue
            try:
                self._bell.wait_until(0, ">", rung)
            except Exception as error:
                with self._lock:
                    self._fail(error)

    def _step(self) -> None:
        """Does all that needs no waiting."""
        with self._lock:
            try:
                if self._failure is not None:
                    raise self._failure
                for pe in list(self._sends):
                    self._push(pe)
                self._hand_out_early()
                senders = {pe for message in self._receives for pe in message.pes} | self._arriving.keys()
                if spent := {pe for pe in senders if self._pull(pe)}:
                    self._give_up_on(spent)
            except Exception as error:
                self._fail(error)
        self._settle()

    def _push(self, pe: int) -> None:
        waiting = self._sends[pe]
        while waiting and self._gone.peek(pe):
            self._ended.append((waiting.popleft(), LeftError(f"PE {pe} has left, and cannot receive")))
        while waiting and self._sent[pe] - self._freed.peek(pe) < SLOTS:
            message, slot = waiting[0], self._me * SLOTS + self._sent[pe] % SLOTS
            if message.moved == 0:
                self._labels.put(pe, array("q", (message.group, message.tag, message.length)), slot * LABEL)
                self._world.fence()
            self._sent[pe] += 1
            piece, offset = self._next_piece(message), slot * self._slot_len
            self._slots.put_signal(pe, piece, offset, signal=self._arrived, index=self._me, value=self._sent[pe])
            self._ring(pe)
            if message.moved == message.length:
                self._ended.append((waiting.popleft(), None))
        if not waiting:
            del self._sends[pe]

    def _pull(self, pe: int) -> bool:
        """Returns whether nothing more will ever come from that PE."""
        # Read first, so that all that it has sent before it left is seen.
        is_gone = self._gone.peek(pe) != 0
        while self._taken[pe] < self._arrived.peek(pe):
            slot = pe * SLOTS + self._taken[pe] % SLOTS
            if pe not in self._arriving:
                if not any(pe in message.pes for message in self._receives):
                    return False
                self._arriving[pe] = self._open(pe, slot)
            message = self._arriving[pe]
            self._slots.get(self._me, self._next_piece(message), slot * self._slot_len)
            self._taken[pe] += 1
            self._freed.atomic_store(pe, self._me, self._taken[pe])
            self._ring(pe)
            if message.moved == message.length:
                self._ended.append((self._arriving.pop(pe), None))
                self._hand_out_early()
        return is_gone

    def _open(self, pe: int, slot: int) -> Message:
        """The receive for the message that starts in a slot, or else a buffer to keep it in."""
        group, tag, length = (self._labels.peek(slot * LABEL + index) for index in range(LABEL))
        receive = self._match(group, tag, pe, length)
        if receive is not None:
            return receive
        self._early.append(Message(group, tag, [pe], torch.empty(length, dtype=torch.uint8, device="cpu")))
        return self._early[-1]

    def _hand_out_early(self) -> None:
        for early in [message for message in self._early if message.moved == message.length]:
            receive = self._match(early.group, early.tag, early.pes[0], early.length)
            if receive is not None:
                self._early.remove(early)
                with torch.inference_mode():
                    receive.data.copy_(early.data)
                self._ended.append((receive, None))

    def _match(self, group: int, tag: int, pe: int, length: int) -> Message | None:
        """Takes the oldest receive for such a message. One of another length fails, and leaves the message."""
        for receive in [it for it in self._receives if it.group == group and it.tag == tag and pe in it.pes]:
            self._receives.remove(receive)
            if receive.length == length:
                receive.pes = [pe]
                return receive
            complaint = f"PE {pe} has sent {length} bytes with tag {tag}, but the receive is for {receive.length}"
            self._ended.append((receive, MismatchError(complaint)))
        return None

    def _give_up_on(self, spent: set[int]) -> None:
        hopeless = [self._arriving.pop(pe) for pe in spent & self._arriving.keys()]
        hopeless += [message for message in self._receives if spent.issuperset(message.pes)]
        self._receives = [message for message in self._receives if message not in hopeless]
        for message in hopeless:
            names = ", ".join(map(str, message.pes))
            self._ended.append((message, LeftError(f"PE {names} has left before it sent the message for this receive")))

    def _next_piece(self, message: Message) -> Tensor:
        start, message.moved = message.moved, min(message.moved + self._slot_len, message.length)
        return message.data if message.length <= self._slot_len else message.data[start : message.moved]

    def _ring(self, pe: int) -> None:
        self._world.fence()
        self._bell.atomic_add(pe, 0, 1)

    def _fail(self, error: Exception) -> None:
        """Fails all messages, and every later one."""
        self._failure = self._failure or error
        for messages in (*self._sends.values(), self._receives, self._arriving.values()):
            self._ended.extend((message, error) for message in messages)
        self._sends, self._receives, self._arriving = {}, [], {}

    def _settle(self) -> None:
        while self._ended:
            try:
                message, error = self._ended.popleft()
            except IndexError:
                # Another thread was quicker.
                return
            if error is None:
                message.outcome.set_result(None)
            else:
                message.outcome.set_exception(error)
