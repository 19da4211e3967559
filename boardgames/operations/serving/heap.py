"""glibc gives each thread a heap of its own. Python's threads take turns, so that only wastes."""

import ctypes
from contextlib import suppress

M_ARENA_MAX = -8


def share_between_threads() -> None:
    with suppress(AttributeError):  # Another C library.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
