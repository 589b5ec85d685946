"""Teams and their collectives."""

import threading

import numpy as np
import symra
from jobs import MAPPED, TCP, job, raises, refused
from test_arrays import DTYPES, FLOATS, INTEGERS, pattern

OPS = {"sum": np.add, "product": np.multiply, "min": np.minimum, "max": np.maximum}
BITWISE = {"and": np.bitwise_and, "or": np.bitwise_or, "xor": np.bitwise_xor}


@job(3, MAPPED, TCP)
def test_every_dtype_is_moved(world):
    me, pes = world.my_pe, range(3)
    for dtype in DTYPES:
        parts = [pattern(pe, 12, dtype) for pe in pes]
        own, everything = parts[me].copy(), np.zeros((3, 12), dtype)
        world.broadcast(own, root=2)
        assert np.array_equal(own, parts[2])
        world.all_gather(parts[me], everything)
        assert np.array_equal(everything, parts)
        symmetric = world.alloc((3, 12), dtype)
        symmetric[me].put(me, parts[me])
        world.all_gather(symmetric[me], symmetric)
        assert np.array_equal(symmetric, parts)

        apart, in_place = np.zeros(12, dtype), parts[me].copy()
        world.all_to_all(parts[me], apart)
        world.all_to_all(in_place)
        expected = np.concatenate([part[4 * me : 4 * me + 4] for part in parts])
        assert np.array_equal(apart, expected) and np.array_equal(in_place, expected)

        assert world.all_gather_varying(parts[me][: 2 * me], own) == [0, 2, 4]
        assert np.array_equal(own[:6], [*parts[1][:2], *parts[2][:4]])
        assert world.all_to_all_varying(parts[me], [0, me, 3], own) == [[0, 0, 0], [0, 1, 2], [3, 3, 3]][me]
        assert me != 2 or np.array_equal(own[:9], np.concatenate([parts[pe][pe : pe + 3] for pe in pes]))


@job(3, MAPPED, TCP)
def test_every_reduction_agrees_with_numpy(world):
    me = world.my_pe
    cases = [(dtype, OPS | BITWISE) for dtype in INTEGERS] + [(dtype, OPS) for dtype in FLOATS]
    cases += [("bool", BITWISE | {"min": np.minimum, "max": np.maximum}), ("complex64", {"sum": np.add})]
    for dtype, ops in cases:
        # Negative ones tell signed from unsigned.
        parts = np.random.default_rng(1).integers(-9, 9, (3, 24))
        parts = parts > 0 if dtype == "bool" else (parts * (1 + 2j) if "complex" in dtype else parts).astype(dtype)
        for op, function in ops.items():
            scans = function.accumulate(parts, dtype=dtype)
            calls = {
                world.all_reduce: scans[2],
                world.inclusive_scan: scans[me],
                world.exclusive_scan: scans[me - 1] if me else np.zeros(24, dtype),
            }
            for call, expected in calls.items():
                apart, in_place = np.ones(24, dtype), parts[me].copy()
                call(parts[me], apart, op=op)
                call(in_place, op=op)
                assert np.array_equal(apart, expected) and np.array_equal(in_place, expected), (call, dtype, op)
            whole = parts[me].copy()
            world.reduce_scatter(whole, whole[8 * me : 8 * me + 8], op=op)
            assert np.array_equal(whole[8 * me : 8 * me + 8], scans[2][8 * me : 8 * me + 8])


@job(2, MAPPED, TCP)
def test_long_buffers_that_overlap_in_any_way_give_the_right_result(world):
    count = 300_000
    parts = [pattern(pe, count, "int32") for pe in range(2)]
    swapped = np.concatenate([np.split(part, 2)[world.my_pe] for part in parts])
    for room in (np.zeros(2 * count, "int32"), world.alloc(2 * count, "int32").numpy()):
        for start, to in [(0, 7), (7, 0)]:
            for call, expected in [(world.all_reduce, sum(parts)), (world.all_to_all, swapped)]:
                room[start : start + count] = parts[world.my_pe]
                call(room[start : start + count], room[to : to + count])
                assert np.array_equal(room[to : to + count], expected)


def members(team: symra.Team, world: symra.World) -> list[int]:
    gathered = np.empty(team.n_pes, int)
    team.all_gather(np.array([world.my_pe]), gathered)
    assert gathered.tolist() == team.world_pes and gathered[team.my_pe] == world.my_pe
    return team.world_pes


@job(4)
def test_teams_have_their_members_and_threads_use_them_at_once(world):
    me = world.my_pe
    odd = world.split_strided(3, -2, 2)
    assert members(odd, world) == [3, 1] if me % 2 else odd is None
    row, column = world.split_2d(2)
    assert members(row, world) == [me & 2, me | 1] and members(column, world) == [me & 1, me | 2]
    assert members(world.host_team(), world) == [0, 1, 2, 3]
    if me != 1:
        with world.team([2, 0, 3]) as some:
            assert members(some, world) == [2, 0, 3]
        with refused("the team is closed"):
            some.sync()

    sums = {}

    def add_up(tag: int) -> None:
        team, value = world.team(range(4), tag=tag), np.array([tag])
        for _ in range(10):
            team.all_reduce(value)
        sums[tag] = value[0]

    threads = [threading.Thread(target=add_up, args=[tag]) for tag in ([1, 2] if me % 2 else [2, 1])]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    assert sums == {1: 4**10, 2: 2 * 4**10}


@job(2)
def test_wrong_and_unequal_calls_raise_and_leave_the_team_usable(world):
    ints, reals = np.ones(4, "int32"), np.ones(4, "float32")
    for message, call in {
        "buffer of int32 was given for one of float32": lambda: world.all_reduce(ints, reals),
        'op is one of .* not "mean"': lambda: world.all_reduce(ints, op="mean"),
        '"xor" does not apply to float32': lambda: world.all_reduce(reals, op="xor"),
        '"sum" does not apply to bool': lambda: world.all_reduce(ints > 0),
        '"product" does not apply to complex64': lambda: world.all_reduce(reals.view("complex64"), op="product"),
        "input of 4 elements does not match an output of 4": lambda: world.all_gather(ints, ints),
        "3 elements do not divide": lambda: world.all_to_all(ints[:3]),
        "PE 2 is out of range": lambda: world.broadcast(ints, 2),
        "listed twice": lambda: world.team([0, 0]),
    }.items():
        with refused(message):
            call()
    with raises(symra.MismatchError, "i32.*f32|f32.*i32"):
        world.all_reduce([ints, reals][world.my_pe])
    with raises(symra.MismatchError):
        world.alloc(1 + world.my_pe, int)
    world.all_reduce(ints)
    assert ints.tolist() == [2] * 4
