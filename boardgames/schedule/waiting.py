"""Asks a child process for what a page waits for, and bounds how many requests wait."""

from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from threading import BoundedSemaphore
from typing import Any, TypeVar

from boardgames.schedule.pools import Pool

T = TypeVar("T")


class Busy(Exception):
    """Ask again in a moment."""


def ask(
    pool: Pool, places: BoundedSemaphore, patience: float, work: Callable[..., T], *arguments: Any
) -> T:
    """Raises `Busy` if no place is free, or no answer comes within `patience` seconds."""
    if not places.acquire(blocking=False):
        raise Busy
    try:
        future = pool.submit(work, *arguments)
    except BaseException:
        places.release()
        raise
    # Held until the work ends, so that requests that gave up cannot pile work on the pool.
    future.add_done_callback(lambda _: places.release())
    try:
        return _result(future, patience)
    finally:
        future.cancel()


def wait_for(future: Future[T], places: BoundedSemaphore, patience: float) -> T:
    """Like `ask`, for work that goes on when its request gives up. With no place, nobody waits."""
    if future.done() or not places.acquire(blocking=False):
        return _result(future, 0)
    try:
        return _result(future, patience)
    finally:
        places.release()


def _result(future: Future[T], patience: float) -> T:
    try:
        return future.result(patience)
    except (TimeoutError, BrokenProcessPool):
        raise Busy from None
