"""Times what each call of the Python API costs. Start it as a job: `symra run -n 2 python timings.py [--gpu]`.

It prints "name bytes microseconds": the median of its batches, on the slowest PE. Each result is checked.
A row has the name that `symra bench ops` gives it in Rust, and after a slash the kind of its buffers.
"""

import argparse
import os
import statistics
import tempfile
import time
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import symra
import torch

# Statements are timed as text, since a function around one would cost as much as the call.
Names = dict[str, Any]

# On words that start as 5: the statement, what the word is after it, and its result.
WORDS: dict[str, tuple[str, int, object]] = {
    "put_one": ("words.put_one(pe, 0, 7)", 7, None),
    "put_one+quiet": ("words.put_one(pe, 0, 7); world.quiet()", 7, None),
    "put_one+fence": ("words.put_one(pe, 0, 7); world.fence()", 7, None),
    "get_one": ("words.get_one(pe, 0)", 5, 5),
    "atomic_load": ("words.atomic_load(pe, 0)", 5, 5),
    "atomic_store": ("words.atomic_store(pe, 0, 7)", 7, None),
    "swap": ("words.swap(pe, 0, 9)", 9, 5),
    "compare_swap": ("words.compare_swap(pe, 0, 5, 6)", 6, 5),
    "fetch_add": ("words.fetch_add(pe, 0, 3)", 8, 5),
    "fetch_and": ("words.fetch_and(pe, 0, 3)", 1, 5),
    "fetch_or": ("words.fetch_or(pe, 0, 3)", 7, 5),
    "fetch_xor": ("words.fetch_xor(pe, 0, 3)", 6, 5),
    "atomic_add": ("words.atomic_add(pe, 0, 3)", 8, None),
    "atomic_and": ("words.atomic_and(pe, 0, 3)", 1, None),
    "atomic_or": ("words.atomic_or(pe, 0, 3)", 7, None),
    "atomic_xor": ("words.atomic_xor(pe, 0, 3)", 6, None),
    "context+add": ("world.new_context(); words.on(result).atomic_add(pe, 0, 1); result = result.quiet()", 6, None),
    "peek": ("words.peek(0)", 5, 5),
    "test": ("words.test(0, '==', 5)", 5, True),
    "wait_until": ("words.wait_until(0, '>=', 4)", 5, 5),
    "wait_all": ("words.wait_all('==', 5)", 5, None),
    "wait_any": ("words.wait_any('==', 5)", 5, 0),
    "getitem": ("words[0]", 5, 5),
    "setitem": ("None; words[0] = 7", 7, None),
    "within": ("None\nwith symra.within(60): result = words.peek(0)", 5, 5),
}


def median_micros(
    world: symra.World, timer: timeit.Timer, calls: int, batches: int, settle: Callable[[], object]
) -> float:
    times = np.empty(batches)
    for batch in range(batches):
        settle()
        world.barrier()
        times[batch] = timer.timeit(calls) / calls * 1e6
    settle()
    world.all_reduce(times, op="max")
    return float(statistics.median(times))


@dataclass
class Bench:
    world: symra.World
    only: tuple[str, ...]
    batch_seconds: float
    batches: int

    def row(
        self,
        name: str,
        size: int,
        statement: str,
        names: Names,
        is_right: Callable[[Any], object],
        reset: Callable[[], object] = lambda: None,
    ) -> None:
        """Times a statement. Then it runs once more after `reset`, and `is_right` gets its first expression."""
        if not name.startswith(self.only):
            return
        world, statement, calls = self.world, f"result = {statement}", 1
        names = names | {"symra": symra, "world": world, "pe": (world.my_pe + 1) % world.n_pes}
        timer = timeit.Timer(statement, globals=names)
        while median_micros(world, timer, calls, 3, world.quiet) * calls < self.batch_seconds * 1e6:
            calls *= 4
        micros = median_micros(world, timer, calls, self.batches, world.quiet)
        reset()
        world.barrier()
        exec(statement, names)
        world.barrier()
        if not is_right(names["result"]):
            raise SystemExit(f"WRONG RESULT: {name} at {size} bytes on PE {world.my_pe}")
        world.barrier()
        if world.my_pe == 0:
            print(f"{name:32} {size:9} {micros:12.4f}", flush=True)


def values(pe: int, count: int, first: int = 0) -> Any:
    return ((np.arange(first, first + count) * 7 + pe * 13) % 251).astype("float32")


def time_words(bench: Bench) -> None:
    world = bench.world
    words = world.alloc(1, "int64")
    names = {"words": words, "lock": world.alloc(1, "int64").lock()}

    def row(name: str, statement: str, after: int, result: object) -> None:
        bench.row(name, 8, statement, names, lambda got: (words[0], got) == (after, result), reset)

    def reset() -> None:
        words[0] = 5

    for name, (statement, after, result) in WORDS.items():
        reset()
        world.barrier()
        row(name, statement, after, result)
    locked = "None\nwith lock: words.put_one(0, 0, words.get_one(0, 0) + 1)"
    row("lock", locked, 5 if world.my_pe else 5 + world.n_pes, None)


def time_management(bench: Bench) -> None:
    world, n_pes = bench.world, bench.world.n_pes
    array = world.alloc(4, "int32")
    names = {"array": array, "n_pes": n_pes, "everyone": list(range(n_pes))}

    def holds_back(meet: Callable[[], object]) -> bool:
        """PE 0 comes late, with a number that all must see."""
        array[0] = 0
        world.barrier()
        if world.my_pe == 0:
            time.sleep(0.01)
            array[0] = 1
        meet()
        return bool(array.get_one(0, 0) == 1)

    bench.row("barrier", 0, "world.barrier()", names, lambda _: holds_back(world.barrier))
    bench.row("sync", 0, "world.sync()", names, lambda _: holds_back(world.sync))
    bench.row("alloc+free", 4096, "world.alloc(4096, 'uint8')", names, lambda got: bytes(got) == bytes(4096))
    teams = {
        "team_split": "world.split_strided(0, 1, n_pes)",
        "team_split_2d": "world.split_2d(n_pes)[0]",
        "team_from_list": "world.team(everyone)",
    }
    for name, statement in teams.items():
        bench.row(name, 0, statement, names, lambda team: holds_back(team.barrier))
    bench.row("host_team", 0, "world.host_team()", names, lambda team: world.my_pe in team.world_pes)
    views = {"numpy": "array.numpy()", "torch": "array.torch()", "view": "array.view('uint8')", "slice": "array[:2]"}
    for name, statement in (views | {"peer": "array.peer(world.my_pe)"}).items():
        bench.row(name, 0, statement, names, lambda view: np.asarray(view).ctypes.data == array.address)


class Buffers:
    """Rows of one size, on one kind of buffer."""

    def __init__(self, bench: Bench, kind: str, size: int) -> None:
        self.bench, self.world, self.kind, self.size, self.count = bench, bench.world, kind, size, size // 4

    def holding(self, contents: Any) -> Any:
        if self.kind != "symmetric":
            return torch.tensor(contents) if self.kind == "tensor" else contents.copy()
        return symmetric(self.world, contents)

    def row(self, name: str, statement: str, names: Names, output: Any, expected: Any) -> None:
        seen = np.asarray(output)
        start = seen.copy()
        self.bench.row(
            f"{name}/{self.kind}",
            self.size,
            statement,
            names | {"output": output},
            lambda _: np.array_equal(seen, expected),
            lambda: np.copyto(seen, start),
        )


def symmetric(world: symra.World, contents: Any) -> symra.Array:
    array = world.alloc(len(contents), "float32")
    array.numpy()[:] = contents
    return array


def blank(count: int) -> Any:
    return np.full(count, -1, "float32")


def time_transfers(buffers: Buffers) -> None:
    world, count = buffers.world, buffers.count
    left, right = (world.my_pe - 1) % world.n_pes, (world.my_pe + 1) % world.n_pes
    names = {
        "source": buffers.holding(values(world.my_pe, count)),
        "remote": symmetric(world, values(world.my_pe, 2 * count)),
        "flags": world.alloc(1, "uint64"),
    }
    puts = {
        "put": "output.put(pe, source)",
        "put_nbi+quiet": "output.put_nbi(pe, source); world.quiet()",
        "put_signal": "output.put_signal(pe, source, signal=flags, value=1, add=True)",
    }
    for name, statement in puts.items():
        buffers.row(name, statement, names, symmetric(world, blank(count)), values(left, count))
    spread, strided = blank(2 * count), "output.put_strided(pe, source, stride=2)"
    spread[::2] = values(left, count)
    buffers.row("put_strided", strided, names, symmetric(world, blank(2 * count)), spread)
    gets = {
        "get": ("remote.get(pe, output)", values(right, count)),
        "get_nbi+quiet": ("remote.get_nbi(pe, output); world.quiet()", values(right, count)),
        "get_strided": ("remote.get_strided(pe, output, stride=2)", values(right, 2 * count)[::2]),
    }
    for name, (statement, expected) in gets.items():
        buffers.row(name, statement, names, buffers.holding(blank(count)), expected)


def time_collectives(buffers: Buffers) -> None:
    me, n_pes, count = buffers.world.my_pe, buffers.world.n_pes, buffers.count
    firsts, mine = (np.stack([values(pe, count, first) for pe in range(n_pes)]) for first in (0, me * count))
    names = {"one": buffers.holding(values(me, count)), "each": buffers.holding(values(me, count * n_pes))}
    collectives = {
        "all_gather": ("world.all_gather(one, output)", firsts.ravel()),
        "all_gather_varying": ("world.all_gather_varying(one, output)", firsts.ravel()),
        "all_to_all": ("world.all_to_all(each, output)", mine.ravel()),
        "all_to_all_varying": ("world.all_to_all_varying(each, counts, output)", mine.ravel()),
        "all_reduce": ("world.all_reduce(one, output)", firsts.sum(0)),
        "reduce_scatter": ("world.reduce_scatter(each, output)", mine.sum(0)),
        "scan": ("world.inclusive_scan(one, output)", firsts[: me + 1].sum(0)),
        "exclusive_scan": ("world.exclusive_scan(one, output)", firsts[:me].sum(0)),
    }
    for name, (statement, expected) in collectives.items():
        output = buffers.holding(blank(len(expected)))
        buffers.row(name, statement, names | {"counts": [count] * n_pes}, output, expected)
    buffers.row("broadcast", "world.broadcast(output, 0)", {}, buffers.holding(firsts[me]), firsts[0])


def time_regions(buffers: Buffers, endpoint: symra.Endpoint) -> None:
    world, size, count = buffers.world, buffers.size, buffers.count
    left, right = (world.my_pe - 1) % world.n_pes, (world.my_pe + 1) % world.n_pes

    def of_the_right(region: symra.Region) -> bytes:
        descriptors = bytearray(world.n_pes << 16)
        lengths = world.all_gather_varying(region.export(), descriptors)
        return bytes(descriptors[sum(lengths[:right]) :][: lengths[right]])

    source, inbox = buffers.holding(values(world.my_pe, count)), buffers.holding(blank(count))
    with endpoint.register(source) as local, endpoint.register(inbox, writable=True) as target:
        descriptor = of_the_right(local)
        names: Names = {"endpoint": endpoint, "source": source, "local": local, "target": target}
        names |= {"pieces": [(0, 0, size)], "descriptor": descriptor}
        with endpoint.import_region(descriptor) as origin, endpoint.import_region(of_the_right(target)) as remote:
            names |= {"origin": origin, "remote": remote}
            transfers = {
                "region_read": ("local.read(output)", world.my_pe),
                "region_write": ("target.write(source)", world.my_pe),
                "import_read": ("origin.read(output)", right),
                "import_write": ("remote.write(source)", left),
                "batch_read": ("endpoint.batch().read(target, origin, pieces).start().wait()", right),
                "batch_write": ("endpoint.batch().write(local, remote, pieces).start().wait()", left),
            }
            for name, (statement, sender) in transfers.items():
                np.asarray(inbox).fill(-1)
                buffers.row(name, statement, names, inbox, values(sender, count))
            row, kind = buffers.bench.row, buffers.kind
            register = "endpoint.register(source); result.export()"
            row(f"register+export/{kind}", size, register, names, lambda region: region.nbytes == size)
            # The kind of buffer does not matter to these.
            if kind == "numpy":
                row("region_alloc", size, f"endpoint.alloc({size})", names, lambda region: region.nbytes == size)
                row("import_region", size, "endpoint.import_region(descriptor)", names, lambda got: got.nbytes == size)
                notify = "endpoint.batch().write(local, remote, pieces).notify(remote, 7).start().wait()"
                notified = f"{notify}; result = endpoint.next_notification()"
                row("batch_write+notify", size, notified, names, lambda got: got == (target.id, 7))
            world.barrier()


def on_the_host(bench: Bench, sizes: list[int]) -> None:
    time_words(bench)
    time_management(bench)
    with symra.Endpoint() as endpoint:
        for size in sizes:
            for kind in ["symmetric", "numpy", "tensor"]:
                buffers = Buffers(bench, kind, size)
                time_transfers(buffers)
                time_collectives(buffers)
                if kind != "symmetric":
                    time_regions(buffers, endpoint)


def on_a_gpu(world: symra.World) -> None:
    """An eager all-reduce of 16 KiB, in batches that are too short to fill the stream."""
    import torch.distributed as dist
    import torch.distributed._symmetric_memory as peer

    def check(name: str, call: str, **names: object) -> None:
        output = torch.zeros(4096, device="cuda")
        timer = timeit.Timer(call, globals=names | {"output": output})
        micros = median_micros(world, timer, 128, 51, torch.cuda.synchronize)
        if world.my_pe == 0:
            print(f"{name:45} {micros:8.3f}", flush=True)
        assert bool((output == world.n_pes).all())

    torch.cuda.set_stream(torch.cuda.Stream())
    team, ones = world.open_gpu(0).team(world), torch.ones(4096, device="cuda")
    check("symra, ordinary tensors", "team.all_reduce(ones, output)", team=team, ones=ones)

    os.environ["TORCH_SYMM_MEM_ALLOW_OVERLAPPING_DEVICES"] = "1"
    with tempfile.TemporaryDirectory() as folder:
        path = bytearray(folder.encode())
        world.broadcast(path, 0)
        dist.init_process_group("gloo", f"file://{path.decode()}/store", rank=world.my_pe, world_size=world.n_pes)
        ones = peer.empty(4096, dtype=torch.float32, device=ones.device)
        peer.rendezvous(ones, dist.group.WORLD)
        call, group = torch.ops.symm_mem.one_shot_all_reduce_out.default, dist.group.WORLD.group_name
        check("PyTorch's symmetric memory", "it(ones, 'sum', group, output)", it=call, ones=ones.fill_(1), group=group)
        dist.destroy_process_group()
        world.barrier()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sizes", nargs="*", type=int, default=[8], metavar="BYTES", help="multiples of 4")
    parser.add_argument("--only", default="", help="the operations whose names start so, with commas")
    parser.add_argument("--quick", action="store_true", help="a few short batches")
    parser.add_argument("--gpu", action="store_true", help="time what an eager all-reduce costs the host instead")
    args = parser.parse_args()
    with symra.init() as world:
        if args.gpu:
            on_a_gpu(world)
        else:
            batch_seconds, batches = (0.0001, 3) if args.quick else (0.0005, 11)
            on_the_host(Bench(world, tuple(args.only.split(",")), batch_seconds, batches), args.sizes)


if __name__ == "__main__":
    main()
