"""The transaction in which an action runs.

Locks are taken in one order, each kind by rising key: a tournament, matches, players, then whatever
is a player's own (ratings, tallies, cases, a place in the queue).
"""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import wraps
from threading import RLock, local
from typing import Any, ParamSpec, TypeVar

from django.db import OperationalError, connection, transaction
from django.db.models import Model, QuerySet

from boardgames.web import precedence

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_DEADLOCK = "40P01"
_RETRIES = 3
_BATCH = 250
_BREATH_SECONDS = 0.02


class _Thread(local):
    afterwards: list[Callable[[], object]] | None = None
    at_commit: Callable[[], object] | None = None


_thread = _Thread()
_one_writer = RLock()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction in which to lock rows.

    PostgreSQL locks a row. SQLite's immediate transactions let in one writer at a time, but
    those who wait for it poll with growing pauses, so this process's own form a queue instead.
    """
    if _thread.afterwards is not None:
        earlier = len(_thread.afterwards)
        try:
            with transaction.atomic():
                yield
        except BaseException:
            del _thread.afterwards[earlier:]
            raise
        return
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    calls = _thread.afterwards = []
    try:
        with (
            precedence.holding_a_lock(),
            _one_writer if queues else nullcontext(),
            transaction.atomic(),
        ):
            yield
            if _thread.at_commit:
                _thread.at_commit()
    finally:
        _thread.afterwards = _thread.at_commit = None
    for call in calls:
        try:
            call()
        except Exception:
            logger.exception("What was to follow a commit failed")


@contextmanager
def contained() -> Iterator[None]:
    """A savepoint for work that may fail, now or in its `on_commit`, and must harm nothing else."""
    earlier = len(connection.run_on_commit)
    with writing():
        yield
        # Django has no public way to make another's callback robust. The test
        # test_a_receiver_whose_commit_hook_fails_harms_nothing_else needs it.
        hooks: list[Any] = connection.run_on_commit
        hooks[earlier:] = [(points, _named(call), True) for points, call, _ in hooks[earlier:]]


def _named(call: Callable[[], object]) -> Callable[[], object]:
    """Django logs a failed hook by its `__qualname__`, which a `partial` lacks."""
    return lambda: call()


def at_commit(hint: Callable[[], object]) -> None:
    """Call it as the outermost `writing` is about to wait for the disk, unless another follows it.

    Only for what does no harm if the commit, or its own savepoint, fails.
    """
    if _thread.afterwards is not None:
        _thread.at_commit = hint


def afterwards(call: Callable[[], object]) -> None:
    """Call it once the outermost `writing` has ended well, and so has given up its locks.

    Unlike `on_commit`, this does not wait for a transaction that a script has put around ours.
    Outside `writing`, it calls at once. A failure is only logged, so a job must find what is left.
    """
    if _thread.afterwards is None:
        call()
    else:
        _thread.afterwards.append(call)


def is_deadlock(error: object) -> bool:
    return getattr(getattr(error, "__cause__", None), "sqlstate", None) == _DEADLOCK


def retrying(function: Callable[P, T]) -> Callable[P, T]:
    """For a function of one transaction, which a deadlock undoes whole."""

    @wraps(function)
    def attempt(*args: P.args, **kwargs: P.kwargs) -> T:
        for _ in range(_RETRIES):
            try:
                return function(*args, **kwargs)
            except OperationalError as error:
                if not is_deadlock(error) or connection.in_atomic_block:
                    raise
                logger.exception("%s met a deadlock, and is tried again", function.__qualname__)
        return function(*args, **kwargs)

    return attempt


def action(function: Callable[P, T]) -> Callable[P, T]:
    """Run a function in `writing`, and again after a deadlock."""
    return retrying(writing()(function))


def in_batches(rows: QuerySet[Model], work: Callable[[list[int]], object]) -> None:
    """Give the rows' keys to `work`, a few to each transaction, so that moves get in between."""
    keys = list(rows.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(keys), _BATCH):
        if start:
            time.sleep(_BREATH_SECONDS)
        action(work)(keys[start : start + _BATCH])
