"""How waits end: by a deadline, an abort, Ctrl-C, or another PE's end."""

import signal
import sys
import threading
import time

import symra
from jobs import DEADLINE, MAPPED, TCP, as_job, interrupt_soon, job, raises, refused, run, started


@job(2, MAPPED, TCP)
def test_other_threads_run_during_a_wait(world):
    word = world.alloc(1, "uint64")
    if world.my_pe == 0:
        # Only this thread lets PE 1 come to the barrier.
        threading.Timer(0.05, lambda: (word.atomic_store(1, 0, 1), world.quiet())).start()
    else:
        word.wait_until(0, "==", 1)
    world.barrier()
    threading.Timer(0.05, word.__setitem__, [0, 2]).start()
    assert word.wait_until(0, "==", 2) == 2


@job(2, MAPPED, TCP)
def test_a_deadline_ends_the_waits_of_its_block_and_thread(world):
    word, team = world.alloc(1, "uint64"), world.team([0, 1])
    start = time.monotonic()
    with raises(symra.OverdueError, "to be == 1"), symra.within(0.05), symra.within(1000):
        word.wait_until(0, "==", 1)
    assert time.monotonic() - start >= 0.05
    waiter = threading.Thread(target=word.wait_until, args=[0, "==", 1])
    with symra.within(0):
        waiter.start()
        waiter.join(0.1)
    assert waiter.is_alive()
    threading.Timer(0.05, word.__setitem__, [0, 1]).start()
    word.wait_until(0, "==", 1)
    if world.my_pe == 0:
        with raises(TimeoutError, "PE 1"), symra.within(0.05):
            team.barrier()
    world.barrier()
    for seconds in (-1, float("nan")):
        with refused("0 or more seconds"):
            symra.within(seconds)
    with symra.within(float("inf")):
        world.barrier()


@job(2, MAPPED, TCP)
def test_an_abort_from_another_thread_ends_a_barrier(world):
    doomed = symra.init()
    if world.my_pe == 0:
        threading.Timer(0.05, doomed.abort).start()
        with raises(symra.AbortedError):
            doomed.barrier()
    world.barrier()
    doomed.close()


@job(2, MAPPED, TCP)
def test_ctrl_c_ends_every_kind_of_wait(world):
    words, team = world.alloc(2, "uint64"), world.team([0, 1])
    if world.my_pe == 1:
        words.lock(1).acquire()
    world.barrier()
    if world.my_pe == 0:
        waits = [
            lambda: words.wait_until(0, "==", 1),
            team.barrier,
            words.lock(1).acquire,
            symra.Endpoint().next_notification,
            lambda: symra.init(ticket=symra.new_ticket(), pe=0, n_pes=2),
        ]
        for wait in waits:
            with raises(KeyboardInterrupt):
                interrupt_soon()
                wait()
        # A handler that raises nothing ends no wait, and can use the world.
        signal.signal(signal.SIGINT, lambda *_: words.atomic_store(0, 0, 1))
        interrupt_soon()
        words.wait_until(0, "==", 1)
    world.barrier()


@job(2)
def test_a_deadlock_is_an_error(world):
    word = world.alloc(1, "uint64")
    with raises(symra.DeadlockError, "PE 1"):
        world.barrier() if world.my_pe else word.wait_until(0, "==", 1)
    world.close()


PROGRAM = """
import os, sys, symra
world = symra.init(ticket=sys.argv[1], pe=int(sys.argv[2]), n_pes=2)
word = world.alloc(1, "uint64")
if world.my_pe == 1:
    exec(sys.argv[3])
else:
    try:
        world.barrier()
        print("met")
    except symra.Error as error:
        print(type(error).__name__, error.pe)
"""


def test_the_way_in_which_a_pe_ends_is_what_the_other_is_told():
    for ending, told in {
        "raise ValueError": "DiedError 1",
        "sys.exit(3)": "DiedError 1",
        "os.kill(os.getpid(), 9)": "DiedError 1",
        "pass": "LeftError 1",
        "world.close()": "LeftError 1",
        "with world: raise ValueError": "LeftError 1",
        "with world: pass": "MismatchError 1",
        "del world; import gc, time; gc.collect(); time.sleep(0.3); os._exit(1)": "DiedError 1",
        "os.wait() if os.fork() else sys.exit(); world.barrier()": "met",
    }.items():
        command = [sys.executable, "-c", PROGRAM, symra.new_ticket()]
        with started(*command, 1, ending) as other:
            assert run(*command, 0, ending) == told + "\n", ending
            other.wait(DEADLINE)


def test_the_launcher_passes_ctrl_c_to_pes_that_wait():
    program = "import symra; word = symra.init().alloc(1, int); print(flush=True)\n"
    program += "with symra.within(60): word.wait_until(0, '==', 1)"
    with started(*as_job(2, "-c", program)) as launcher:
        assert launcher.stdout.read(2) == "\n\n"
        launcher.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in launcher.communicate(timeout=30)[1]
        assert launcher.returncode == 128 + signal.SIGINT
