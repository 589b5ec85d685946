"""The world behind a group. The default group shares its own with all its subgroups."""

import torch.distributed as dist

from .._meeting import from_store
from .._symra import Gpu, Team, World
from ..errors import ArgumentError
from ._mail import Mail


class Job:
    def __init__(self, store: dist.Store, pe: int, n_pes: int) -> None:
        self.world = from_store(store, pe, n_pes)
        self.mail = Mail(self.world)
        self._gpus: list[tuple[list[int], World, Gpu]] = []

    def open_gpu(self, pes: list[int], store: dist.Store, device: int, timeout: float) -> tuple[Gpu, Team]:
        """The GPU of a group with these members, and a new team of them in that GPU's world. They all call it.

        A GPU is known only once a tensor is, and is opened by a whole world, while PEs outside the group may never
        use one. So the members make a world for it, unless they are in such a one already.
        """
        known = next((entry for entry in self._gpus if set(pes) <= set(entry[0])), None)
        if known is None:
            world = from_store(store, pes.index(self.world.my_pe), len(pes), timeout=timeout)
            try:
                known = (pes, world, world.open_gpu(device))
            except BaseException:
                world.close()
                raise
            self._gpus.append(known)
        members, world, gpu = known
        if gpu.device != device:
            raise ArgumentError(f"a tensor is on cuda:{device}, but this rank has used cuda:{gpu.device} so far")
        return gpu, world.team([members.index(pe) for pe in pes])

    def abort(self) -> None:
        self.world.abort()
        for _, world, _ in self._gpus:
            world.abort()

    def close(self) -> None:
        self.mail.close()
        for _, world, _ in self._gpus:
            world.close()
        self._gpus.clear()
        self.world.close()
