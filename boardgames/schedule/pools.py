"""Child processes for long computations, which on a thread would slow every page.

A child knows the games and nothing of the site: give it functions from `games`, or others
that import nothing of Django.
"""

import multiprocessing
import os
import signal
import time
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from threading import Lock, Thread, Timer
from typing import Any, TypeVar

import django

T = TypeVar("T")

IDLE_SECONDS = 300


class Pool:
    """Starts its children when they are needed, and ends them when they have long been idle."""

    def __init__(self, size: int, niceness: int) -> None:
        self.size, self.niceness = size, niceness
        self._executor: ProcessPoolExecutor | None = None
        self._used_at = 0.0
        self._lock = Lock()

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        """If a child is killed the future fails with `BrokenProcessPool`; ask again."""
        with self._lock:
            self._used_at = time.monotonic()
            if self._executor:
                with suppress(BrokenProcessPool):
                    return self._executor.submit(function, *arguments)
            else:
                self._look_again_later()
            context = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(self.size, context, _enter, (self.niceness,))
            return self._executor.submit(function, *arguments)

    def _look_again_later(self) -> None:
        timer = Timer(IDLE_SECONDS, self._close_if_idle)
        timer.daemon = True
        timer.start()

    def _close_if_idle(self) -> None:
        with self._lock:
            if time.monotonic() - self._used_at < IDLE_SECONDS:
                self._look_again_later()
            elif self._executor:
                self._executor.shutdown(wait=False)
                self._executor = None


quick = Pool(size=min(4, os.cpu_count() or 1), niceness=10)
"""For answers that someone is waiting for."""
analysis = Pool(size=2, niceness=15)
"""Apart from `quick`, and below it, so that no bot's move queues behind an analysis."""
background = Pool(size=1, niceness=19)


def end_children() -> None:
    """For a process that is stopping, which would otherwise wait for their answers."""
    for child in multiprocessing.active_children():
        child.kill()


def _enter(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    Thread(target=_end_with_parent, daemon=True).start()
    os.environ["DJANGO_SETTINGS_MODULE"] = "games.settings"
    django.setup()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
