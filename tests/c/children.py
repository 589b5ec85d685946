"""A PE that loads the library with ctypes, and uses multiprocessing with each start method."""

import ctypes
import multiprocessing
import sys

words = None


def scribble(number):
    if words is not None:
        words[0] = -1
    return number * number


def main():
    global words
    shmem = ctypes.CDLL(sys.argv[1])
    shmem.shmem_calloc.restype = ctypes.POINTER(ctypes.c_long)
    shmem.shmem_init()
    me, n_pes = shmem.shmem_my_pe(), shmem.shmem_n_pes()
    words = shmem.shmem_calloc(ctypes.c_size_t(1), ctypes.c_size_t(ctypes.sizeof(ctypes.c_long)))
    for turn, method in enumerate(["fork", "spawn", "forkserver"]):
        shmem.shmem_long_p(words, ctypes.c_long(10 * turn + me), (me + 1) % n_pes)
        shmem.shmem_barrier_all()
        with multiprocessing.get_context(method).Pool(2) as pool:
            assert pool.map(scribble, range(4)) == [0, 1, 4, 9]
        assert words[0] == 10 * turn + (me - 1) % n_pes, (method, words[0])
        shmem.shmem_barrier_all()
    shmem.shmem_finalize()
    print("passed")


if __name__ == "__main__":
    main()
