"""Symmetric arrays: their views, their lifetime, and the operations on them."""

import array
import ctypes
import gc
import time
import weakref

import numpy as np
import symra
from jobs import CHECKED, MAPPED, TCP, job, neighbours, raises, refused

INTEGERS = [f"{kind}{bits}" for kind in ("int", "uint") for bits in (8, 16, 32, 64)]
FLOATS = ["float16", "float32", "float64"]
DTYPES = [*INTEGERS, *FLOATS, "bool", "complex64", "complex128"]


def pattern(pe: int, count: int, dtype: str) -> np.ndarray:
    return np.random.default_rng(pe).integers(0, 2 if dtype == "bool" else 100, count).astype(dtype)


@job(3, MAPPED, TCP)
def test_puts_and_gets_move_every_dtype_at_short_and_long_lengths(world):
    left, right = neighbours(world)
    for dtype in DTYPES:
        for count in (0, 5, 70_000):
            symmetric = world.alloc(count + 4, np.dtype(dtype))
            symmetric.put(right, pattern(world.my_pe, count, dtype), offset=3)
            world.barrier()
            assert np.array_equal(symmetric.numpy(), np.pad(pattern(left, count, dtype), (3, 1)))
            back = np.empty(count, dtype)
            symmetric.get(right, back, 3)
            assert np.array_equal(back, pattern(world.my_pe, count, dtype))


@job(2, MAPPED, TCP)
def test_rows_strides_and_single_numbers_reach_their_places(world):
    other, table = 1 - world.my_pe, world.alloc((4, 6), "int16")
    table[1].put(other, array.array("h", [1, 2]), 4)
    table[-2:].put_strided(other, np.int16([3, 4, 5, 6]), 1, stride=6, block=2)
    table.put_one(other, 0, -7)
    world.barrier()
    expected = [[-7, 0, 0, 0, 0, 0], [0, 0, 0, 0, 1, 2], [0, 3, 4, 0, 0, 0], [0, 5, 6, 0, 0, 0]]
    assert memoryview(table).tolist() == expected
    column = np.empty(4, "int16")
    table.get_strided(other, column, 1, stride=6)
    assert column.tolist() == [0, 0, 3, 5] and table.get_one(other, 0) == -7 and table[1][-1] == 2
    for dtype, value in [
        ("bfloat16", -1.5),
        ("float16", 0.25),
        ("float64", 0.1),
        ("bool", True),
        ("uint64", 2**64 - 1),
    ]:
        one = world.alloc(2, dtype)
        one[0] = value
        one.put_one(other, 1, value)
        world.barrier()
        assert [one[0], one[1], one.get_one(other, 0)] == [value] * 3


@job(2)
def test_views_share_the_memory_and_keep_it_alive(world):
    makers = [symra.Array.numpy, np.from_dlpack, lambda it: np.asarray(memoryview(it)), lambda it: it.peer(0).numpy()]
    for make in makers:
        symmetric = world.alloc((2, 3), float)
        view, address = make(symmetric), symmetric.address
        symmetric.put(0, np.full(6, 7.0))
        world.barrier()
        assert view.shape == (2, 3) and view.flags.writeable
        assert view.ctypes.data == (address if make is not makers[-1] else symmetric.peer(0).address)
        before = view.copy()
        del symmetric
        gc.collect()
        others = [world.alloc((2, 3), float) for _ in range(3)]
        assert address not in [it.address for it in others] and np.array_equal(view, before)
        del view
        others += [world.alloc((2, 3), float) for _ in range(12)]
        assert address in [it.address for it in others]
        del others

    unused = world.alloc(1 << 20, "uint8")
    address = unused.address
    # Capsules that nobody takes let go as well.
    unused.__dlpack__(), unused.__dlpack__(max_version=(1, 0))
    del unused
    assert world.alloc(1 << 20, "uint8").address == address

    last = world.alloc(4, "int32").numpy()
    last[:] = 5
    world.finalize()
    gc.collect()
    assert last.tolist() == [5] * 4


@job(2, MAPPED, TCP)
def test_collection_waits_for_nobody_and_frees_nothing_that_a_peer_uses(world):
    done, symmetric = world.alloc(1, "uint64"), world.alloc(8, "int64")
    symmetric.numpy()[:] = 3
    cycle = [symmetric, world.split_strided(0, 1, 2), world.new_context()]
    cycle.append(cycle)
    if world.my_pe == 0:
        del symmetric, cycle
        assert gc.collect() > 0
        done.atomic_store(1, 0, 1)
    else:
        done.wait_until(0, "==", 1)
    world.alloc(8, "int64")
    if world.my_pe == 1:
        assert symmetric.get_one(0, 7) == 3


@job(2, TCP, CHECKED)
def test_a_non_blocking_transfer_holds_its_buffer_until_the_quiet(world):
    other, symmetric, context = 1 - world.my_pe, world.alloc(1 << 18, "int32"), world.new_context()
    completions = [(symmetric, world.quiet), (symmetric, world.barrier), (symmetric.on(context), context.quiet)]
    for value, (target, complete) in enumerate(completions, 1):
        source = np.full(symmetric.size, value, "int32")
        target.put_nbi(other, source)
        alive = weakref.ref(source)
        del source
        if target is not symmetric:
            world.quiet()
        assert alive() is not None
        complete()
        assert alive() is None
        world.barrier()
        back = np.zeros(symmetric.size, "int32")
        with context:
            symmetric.on(context).get_nbi(other, back)
        assert (back == value).all()
        world.barrier()


@job(3, MAPPED, TCP)
def test_atomics_and_locks_lose_no_update(world):
    for dtype in ("int32", "uint32", "int64", "uint64"):
        words = world.alloc(4, dtype)
        tickets = np.array([words.fetch_add(0, 0, 1) for _ in range(50)])
        words.atomic_or(0, 1, 1 << world.my_pe)
        words.atomic_xor(0, 2, 3 << world.my_pe)
        words.atomic_add(0, 3, 2)
        world.barrier()
        every = np.empty(150, tickets.dtype)
        world.all_gather(tickets, every)
        assert sorted(every) == list(range(150)) and [words.atomic_load(0, it) for it in (1, 2, 3)] == [7, 9, 6]
        world.barrier()
        if world.my_pe == 1:
            words.atomic_and(0, 1, 6)
            world.fence()
            olds = [words.fetch_and(0, 1, 3), words.fetch_or(0, 1, 10), words.fetch_xor(0, 1, 3), words.swap(0, 1, 4)]
            olds += [words.compare_swap(0, 1, 5, 1), words.compare_swap(0, 1, 4, 2), words.atomic_load(0, 1)]
            assert olds == [6, 2, 10, 9, 4, 4, 2]
    real, signed = world.alloc(1, "float32"), world.alloc(1, "int32")
    _, right = neighbours(world)
    assert [real.swap(right, 0, 1.5), real.compare_swap(right, 0, 1.5, -2), real.atomic_load(right, 0)] == [0, 1.5, -2]
    assert [signed.fetch_add(right, 0, -5), signed.atomic_load(right, 0)] == [0, -5]

    lock, count = world.alloc(1, "uint64").lock(), world.alloc(1, int)
    for _ in range(10):
        with lock:
            old = count.get_one(2, 0)
            time.sleep(0.001)
            count.put_one(2, 0, old + 1)
    world.barrier()
    assert count.get_one(2, 0) == 30
    assert world.my_pe != 0 or lock.acquire(blocking=False)
    world.barrier()
    assert not lock.acquire(blocking=False)


@job(2, MAPPED, TCP, CHECKED)
def test_a_signal_follows_its_data_and_waits_compare_as_the_dtype_does(world):
    other, data, signals = 1 - world.my_pe, world.alloc(50_000, "float32"), world.alloc(3, "int64")
    for turn in range(1, 6):
        source = np.full(data.size - 1, turn, "float32")
        data.put_signal(other, source, 1, signal=signals, index=2, value=1 if turn % 2 else turn, add=turn % 2 == 1)
        assert signals.wait_until(2, ">=", turn) == turn and (data.numpy()[1:] == turn).all()
        world.barrier()
    assert signals.wait_any("!=", 0) == 2 and signals.peek(2) == 5
    tests = [signals.test(2, cmp, value) for value in (5, 6) for cmp in ("==", "!=", ">", ">=", "<", "<=")]
    assert tests == [True, False, False, True, False, True, False, True, False, False, True, True]
    for dtype, value, cmp in [("int8", -1, "<"), ("uint8", 255, ">"), ("int64", -1, "<"), ("uint32", 2**31, ">")]:
        words = world.alloc(2, dtype)
        words.put(other, np.full(2, value, dtype))
        words.wait_all(cmp, 0)
        assert [words.peek(0), words.peek(1)] == [value] * 2


class OnlyDLPack:
    def __init__(self, inner: np.ndarray, device: tuple[int, int] = (1, 0)):
        self.__dlpack__, self.__dlpack_device__ = inner.__dlpack__, lambda: device


class OldDLPack(OnlyDLPack):
    def __init__(self, inner: np.ndarray):
        super().__init__(inner)
        self.__dlpack__ = lambda stream: inner.__dlpack__()


@job(1)
def test_a_buffer_works_or_raises_and_is_never_misread(world):
    symmetric, square = world.alloc(4, "int32"), np.int32([[1, 2], [3, 4]])
    unaligned = np.frombuffer(b"\0" + square.tobytes(), "int32", offset=1)
    ints = (ctypes.c_int * 4)(1, 2, 3, 4)
    for source in [square, square[:, None], unaligned, ints, OnlyDLPack(square), OldDLPack(square)]:
        symmetric.numpy()[:] = 0
        symmetric.put(0, source)
        assert symmetric.numpy().tolist() == [1, 2, 3, 4]
    output = np.zeros(4, "int32")
    symmetric.get(0, OnlyDLPack(output))
    assert output.tolist() == [1, 2, 3, 4]

    for gapped in [square.T, square[:, 0], square.ravel()[::-1], np.broadcast_to(np.int32(1), 4)]:
        for source in (gapped, OnlyDLPack(gapped)):
            with refused("not contiguous"):
                symmetric.put(0, source)
    for source, name in [(square.view("float32"), "float32"), (square.view("uint32"), "uint32"), (b"1234", "uint8")]:
        with refused(f"buffer of {name} was given for one of int32"):
            symmetric.put(0, source)
    for source in [square.astype(">i4"), square.astype(object), np.zeros(1, "i4,i4"), square.astype(np.longdouble)]:
        with refused("not supported"):
            symmetric.put(0, source)
    for read_only in [unaligned, OnlyDLPack(unaligned), OldDLPack(output)]:
        for call in (symmetric.get, symmetric.get_nbi):
            with refused("read-only"):
                call(0, read_only)
        with refused("read-only"):
            world.all_reduce(read_only)
    with raises(TypeError, "a list is no buffer"):
        symmetric.put(0, [1, 2])
    assert symmetric.numpy().tolist() == [1, 2, 3, 4]


@job(1)
def test_bad_arguments_are_refused_with_their_values(world):
    ints, reals, halves = world.alloc(4, "int32"), world.alloc((2, 2), "float32"), world.alloc(4, "bfloat16")
    two = np.ones(2, "int32")
    for message, call in {
        "PE 1 is out of range": lambda: ints.put(1, two),
        "2 elements at offset 3 do not fit in 4": lambda: ints.put(0, two, 3),
        "2 elements at offset 0 do not fit in 1": lambda: ints[:1].get(0, two),
        "5 elements at offset 0": lambda: ints.put_strided(0, two, stride=4),
        "blocks of 0": lambda: ints.put_strided(0, two, stride=1, block=0),
        "needs integers, not float32": lambda: reals.fetch_add(0, 0, 1),
        "needs integers, not bfloat16": lambda: halves.wait_until(0, "==", 0),
        "32 or 64 bits": lambda: halves.swap(0, 0, 1),
        "a signal is a uint64": lambda: ints.put_signal(0, two, signal=ints, value=1),
        "a lock is a uint64": ints.lock,
        "is not held": lambda: ints.view("uint64").lock().release(),
        'cmp is one of .* not "="': lambda: ints.test(0, "=", 0),
        "step is 1": lambda: ints[::2],
        "not aligned": lambda: ints[1:3].view("int64"),
        "12 bytes are not int64": lambda: ints[:3].view("int64"),
        r"not int32 of the shape \[5\]": lambda: ints.view(shape=5),
        "only an element": lambda: reals.__setitem__(0, 1),
        r"shape \[-1\]": lambda: world.alloc(-1, int),
        "no array has the shape": lambda: world.alloc((1 << 40, 1 << 40), int),
        '"float" is none of the dtypes': lambda: world.alloc(1, "float"),
        '">i4" is none of the dtypes': lambda: world.alloc(1, np.dtype(">i4")),
        "another world": lambda: ints.on(symra.init().new_context()),
    }.items():
        with refused(message):
            call()
    for call in [lambda: ints.put_one(0, 0, 2**31), lambda: ints.put(0, two, -1), lambda: ints.put(-1, two)]:
        with raises(OverflowError):
            call()
    with raises(TypeError):
        ints.put_one(0, 0, 1.5)
    with raises(IndexError):
        ints[4]
    with raises(TypeError, "NumPy cannot view bfloat16"):
        np.asarray(halves)
    with raises(BufferError, "no bfloat16"):
        memoryview(halves)
    with raises(symra.OutOfMemoryError, "cannot allocate"):
        world.alloc(1 << 50, "uint8")
    assert not ints.numpy().any() and world.alloc((0, 3), int).numpy().shape == (0, 3)
