"""Endpoints, regions and batches. A job only starts the two processes and carries the descriptor."""

import gc
import os
import signal
import weakref

import numpy as np
import symra
from jobs import MAPPED, TCP, interrupt_soon, job, raises, refused

PAGE = 4096


def descriptor_of_pe_0(world: symra.World, region: symra.Region) -> bytes:
    descriptor = bytearray(region.export().ljust(512, b"\0"))
    world.broadcast(descriptor, 0)
    return bytes(descriptor)


@job(2, MAPPED, TCP)
def test_a_batch_moves_its_pieces_and_notifies_the_owner(world):
    pages = np.random.default_rng(1).random((8, PAGE // 8))
    with symra.Endpoint() as endpoint:
        cache = endpoint.alloc(8 * PAGE)
        cache.view("float64", pages.shape).numpy()[:] = pages
        with endpoint.import_region(descriptor_of_pe_0(world, cache)) as remote:
            assert (remote.nbytes, remote.writable, remote.on_gpu) == (8 * PAGE, True, False)
            if world.my_pe == 1:
                assert remote.path == world.path_to(0)
                own = np.zeros((3, PAGE // 8))
                region = endpoint.register(own, writable=True)
                batch = endpoint.batch().read(region, remote, [(0, 5 * PAGE, PAGE)])
                transfer = batch.read(region, remote, np.array([[1, 2, 1], [2, 7, 1]]) * PAGE).start()
                transfer.wait()
                assert transfer.done() and np.array_equal(own, pages[[5, 2, 7]])
                remote.write(b"hello", 3 * PAGE)
                back = bytearray(3)
                remote.read(back, 3 * PAGE + 1)
                assert back == b"ell"
                # Nothing but the transfer holds the region and its buffer.
                batch = endpoint.batch(background=True).write(endpoint.register(-own), remote, [(0, 0, PAGE)])
                transfer = batch.notify(remote, 77).start()
                del batch
                transfer.wait(30)
            else:
                assert endpoint.next_notification() == (cache.id, 77) and endpoint.next_notification(0.01) is None
                first, greeting = np.empty(PAGE // 8), bytearray(5)
                cache.write(b"j", 3 * PAGE)
                cache.read(first)
                cache.read(greeting, 3 * PAGE)
                assert np.array_equal(first, -pages[5]) and greeting == b"jello"
            world.barrier()


@job(2, TCP)
def test_a_transfer_with_a_stopped_exporter_times_out_answers_ctrl_c_and_can_be_aborted(world):
    endpoint, pid = symra.Endpoint(), np.array([os.getpid()])
    region = endpoint.alloc(PAGE)
    remote = endpoint.import_region(descriptor_of_pe_0(world, region))
    world.broadcast(pid, 0)
    if world.my_pe == 1:
        batch = endpoint.batch().read(region, remote, [(0, 0, PAGE)])
        batch.start().wait()
        os.kill(pid[0], signal.SIGSTOP)
        while not all(open(f"/proc/{it}/stat").read().split()[2] == "T" for it in os.listdir(f"/proc/{pid[0]}/task")):
            pass
        try:
            transfer = batch.start()
            for wait in (transfer.wait, region.wait_until_idle):
                with raises(symra.TimedOutError):
                    wait(0.01)
            with raises(KeyboardInterrupt):
                interrupt_soon()
                transfer.wait()
            assert not transfer.done()
            transfer.abort()
            with raises(symra.CancelledError):
                transfer.wait()
        finally:
            os.kill(pid[0], signal.SIGCONT)
    world.barrier()


@job(1, MAPPED, TCP)
def test_a_region_holds_its_memory_until_it_is_closed_or_collected(world):
    endpoint, source = symra.Endpoint(), np.arange(4)
    region, alive = endpoint.register(source), weakref.ref(source)
    remote, back = endpoint.import_region(region.export()), np.zeros(4, int)
    del source
    remote.read(back)
    assert back.tolist() == [0, 1, 2, 3] and alive() is not None and region.imports == 1
    region.close()
    assert alive() is None
    with raises(symra.StaleError):
        remote.read(back)
    with refused("the region is closed"):
        region.export()

    growing = bytearray(8)
    with endpoint.register(growing), raises(BufferError):
        growing.append(0)
    growing.append(0)

    region = endpoint.alloc(PAGE)
    view, remote = np.from_dlpack(region.view()), endpoint.import_region(region.export())
    with raises(BufferError, "views"):
        region.close()
    del region
    gc.collect()
    remote.write(b"\7")
    assert view[0] == 7
    del view
    with raises(symra.StaleError):
        remote.write(b"\7")


@job(1)
def test_bad_regions_and_batches_are_refused(world):
    endpoint = symra.Endpoint()
    own, fixed = endpoint.alloc(PAGE), endpoint.register(np.zeros(PAGE, "uint8"))
    remote = endpoint.import_region(fixed.export())
    assert not fixed.writable and not remote.writable
    for message, call in {
        "buffer is read-only": lambda: endpoint.register(b"fixed", writable=True),
        "not contiguous": lambda: endpoint.register(np.zeros(8)[::2]),
        "at least one byte": lambda: endpoint.register(b""),
        "import is read-only": lambda: remote.write(b"x"),
        "local region is read-only": endpoint.batch().read(fixed, remote, [(0, 0, 1)]).start,
        "do not fit": endpoint.batch().read(own, remote, np.array([[0, -1, 2]])).start,
        "not 2 of int64": lambda: endpoint.batch().read(own, remote, np.zeros((3, 2), int)),
        "not 3 of float64": lambda: endpoint.batch().read(own, remote, np.zeros((2, 3))),
        "another endpoint": symra.Endpoint().batch().read(own, remote, [(0, 0, 1)]).start,
        "registered buffer": fixed.view,
    }.items():
        with refused(message):
            call()
    with raises(symra.DescriptorError):
        endpoint.import_region(own.export()[:-1])
