"""Tuning Python and the C library for a process that serves all day."""

import ctypes
import gc
import platform
import sys

# From glibc's malloc.h.
M_ARENA_MAX = -8


def settle() -> None:
    # Or each full collection would stop to walk all that has been imported.
    gc.collect()
    gc.freeze()
    gc.set_threshold(5000, 10, 30)
    # A command gives up Python's lock at each query, and would wait 5 ms for it behind a drawing.
    sys.setswitchinterval(0.0005)
    if platform.libc_ver()[0] == "glibc":
        # Or each thread has a heap of its own, whose free space no other can use.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
