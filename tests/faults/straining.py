"""Puts a served site under a real limit of the system's, and waits for what follows."""

import resource
import time
from contextlib import contextmanager

MEMORY_CAP = 256 * 1024 * 1024
"""Most of it is for the stacks of threads that have yet to start."""


@contextmanager
def limited(site, kind, value):
    before = resource.prlimit(site.process.pid, kind)
    resource.prlimit(site.process.pid, kind, (value, before[1]))
    try:
        yield
    finally:
        resource.prlimit(site.process.pid, kind, before)


def full_disk(site):
    """No write to any file succeeds, the log's among them."""
    return limited(site, resource.RLIMIT_FSIZE, 0)


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return result
