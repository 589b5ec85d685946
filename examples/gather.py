"""Every PE puts its number to all, then they add those up.

symra run -n 4 python examples/gather.py
"""

import numpy as np
import symra

with symra.init() as world:
    gathered = world.alloc(world.n_pes, "int32")
    own = 10 + world.my_pe
    for pe in range(world.n_pes):
        gathered.put_one(pe, world.my_pe, own)
    world.barrier()
    total = np.array([own])
    world.all_reduce(total)
    print(f"PE {world.my_pe} has {gathered.numpy()}, whose sum is {total[0]}")
