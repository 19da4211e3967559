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
from threading import Lock, local
from typing import Any

from django.db import connection

MOST_PAUSE_SECONDS = 0.1
"""For one request or job in all, so that a stream of moves cannot stop it."""
_DRAWING_SECONDS = 0.004
"""After a move is stored, for its boards."""
_LOOK_SECONDS = 0.002
_SWITCH_SECONDS, _USUAL_SWITCH_SECONDS = 0.0001, 0.005
_HEAD_START_SECONDS = 0.005


@dataclass
class _Moves:
    under_way: set[object] = field(default_factory=set)
    drawn_by: float = 0.0


@dataclass
class _OtherWork:
    running: int = 0
    switches_often: bool = False
    counting: Lock = field(default_factory=Lock)

    def count(self, change: int) -> None:
        with self.counting:
            self.running += change
            if self.switches_often:
                sys.setswitchinterval(_SWITCH_SECONDS if self.running else _USUAL_SWITCH_SECONDS)


class _Thread(local):
    may_pause = 0.0


_moves, _other_work, _thread = _Moves(), _OtherWork(), _Thread()


def switch_threads_often() -> None:
    """For the stretches between queries. By default a thread that waits gets its turn in 5 ms.

    Only while other work runs: among moves alone, it costs a tenth of their number.
    """
    _other_work.switches_often = True


def let_boards_out() -> None:
    """Let a board just published be drawn and sent, unless other moves wait for this thread."""
    if not connection.in_atomic_block and len(_moves.under_way) < 2:
        time.sleep(_HEAD_START_SECONDS)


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
    _other_work.count(1)
    try:
        with connection.execute_wrapper(_pause_and_execute):
            yield
    finally:
        _other_work.count(-1)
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
