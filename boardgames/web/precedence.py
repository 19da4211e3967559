"""Moves go before everything else that this process does.

Python's threads have no priorities. A move lets go of the interpreter some forty times, for each
statement and each write to a socket, and would have to win it back from a page every time. So
other work pauses before its next query while a move is under way.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import local
from typing import Any

from django.db import connection

MOST_PAUSE_SECONDS = 0.1
"""For one request or job in all, so that a stream of moves cannot stop it."""
_DRAWING_SECONDS = 0.004
"""After a move is stored, for its boards."""
_LOOK_SECONDS = 0.002
_SWITCH_SECONDS = 0.0001


@dataclass
class _Moves:
    under_way: set[object] = field(default_factory=set)
    drawn_by: float = 0.0


class _Thread(local):
    may_pause = 0.0


_moves, _thread = _Moves(), _Thread()


def switch_threads_often() -> None:
    """For the stretches between queries. By default a thread that waits gets its turn in 5 ms."""
    sys.setswitchinterval(_SWITCH_SECONDS)


@contextmanager
def going_first() -> Iterator[None]:
    _moves.under_way.add(token := object())
    try:
        yield
    finally:
        _moves.drawn_by = time.monotonic() + _DRAWING_SECONDS
        _moves.under_way.remove(token)


@contextmanager
def giving_way() -> Iterator[None]:
    """Around a request or a job."""
    _thread.may_pause = MOST_PAUSE_SECONDS
    try:
        with connection.execute_wrapper(_pause_and_execute):
            yield
    finally:
        _thread.may_pause = 0


@contextmanager
def holding_a_lock() -> Iterator[None]:
    """Pause now, and not again until the block ends: the move may be waiting for that lock."""
    _pause()
    may_pause, _thread.may_pause = _thread.may_pause, 0
    try:
        yield
    finally:
        _thread.may_pause = may_pause


def _pause() -> None:
    while _thread.may_pause > 0 and (_moves.under_way or time.monotonic() < _moves.drawn_by):
        if connection.in_atomic_block:
            return
        time.sleep(_LOOK_SECONDS)
        _thread.may_pause -= _LOOK_SECONDS


def _pause_and_execute(execute: Callable[..., Any], *arguments: Any) -> Any:
    _pause()
    return execute(*arguments)
