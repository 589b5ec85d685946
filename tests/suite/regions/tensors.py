"""Moves the pages of a tensor to one of another process, through the libsymra that the argument names.

It also prints how long they take, beside one contiguous transfer.
"""

import ctypes
import os
import socket
import statistics
import sys
import time

PAGES, PAGE = 100_000, 4096
WRITE, DESCRIPTOR = 1, 512

ours, theirs = socket.socketpair()
is_exporter = os.fork() == 0
line = theirs if is_exporter else ours
(ours if is_exporter else theirs).close()

import torch  # noqa: E402  CUDA must not be loaded before the fork.

library = ctypes.CDLL(sys.argv[1])
library.shmemx_last_error.restype = ctypes.c_char_p


def call(name, *arguments):
    words = [ctypes.c_size_t(word) if isinstance(word, int) else word for word in arguments]
    assert getattr(library, f"shmemx_{name}")(*words) == 0, library.shmemx_last_error()


def make(name, *arguments):
    made = ctypes.c_size_t()
    call(name, *arguments, ctypes.byref(made))
    return made.value


def pieces(local, remote, size):
    return torch.stack([local * size, remote * size, torch.full_like(local, size)], dim=1)


def write(table, notified=0):
    one = (ctypes.c_size_t * 5)(WRITE, region, remote, table.data_ptr(), len(table))
    start = time.perf_counter()
    transfer = make("transfer_start", endpoint, one, 1, 0, notified, 0)
    call("transfer_wait", transfer, ctypes.c_double(60))
    call("transfer_release", transfer)
    return time.perf_counter() - start


torch.manual_seed(1)
here, there = torch.randperm(PAGES), torch.randperm(PAGES)
# A view, so that the region starts within its allocation.
cache = torch.randint(1 << 30, (PAGES + 3, PAGE // 4), dtype=torch.int32, device="cuda")[3:]
expected = cache[here.cuda()]
torch.cuda.synchronize()
endpoint = make("endpoint_open")
region = make("region_register", endpoint, cache.data_ptr(), cache.nbytes, 0)

if is_exporter:
    descriptor = ctypes.create_string_buffer(DESCRIPTOR)
    make("region_export", region, descriptor, DESCRIPTOR)
    line.sendall(descriptor.raw)
    make("endpoint_next_notification", endpoint, ctypes.c_double(120), ctypes.byref(ctypes.c_uint64()))
    assert torch.equal(cache[there.cuda()], expected)
    line.recv(1)
else:
    remote = make("import_open", endpoint, line.recv(DESCRIPTOR, socket.MSG_WAITALL), DESCRIPTOR)
    zero = torch.zeros(1, dtype=torch.int64)
    scattered, whole = pieces(here, there, PAGE), pieces(zero, zero, PAGES * PAGE)
    times = [(write(scattered), write(whole)) for _ in range(15)]
    write(scattered, remote)
    info = ctypes.create_string_buffer(40)
    call("import_info", remote, info)
    line.close()
    assert os.wait()[1] == 0
    path = info.raw[16:].rstrip(b"\0").decode()
    micros = [round(statistics.median(column) * 1e6) for column in zip(*times)]
    print(f"right, by {path}: {micros[0]} µs scattered, {micros[1]} in one piece")
