"""Marks for whoever asks, with no request waiting for them. Visitors take turns, a search each.

What is found goes in the cache, so whichever process a page asks next carries on from there.
"""

import logging
import time
from collections import OrderedDict
from concurrent.futures import wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field, replace
from hashlib import sha256
from threading import Lock, Thread

from django.core.cache import caches

from boardgames.schedule import pools
from boardgames.schedule.rota import Rota
from boardgames.web import limits
from boardgames.web.refusals import TooMany
from games.analysing import Inquiry, Marks, analyse, merged, search
from games.registry import get_game

logger = logging.getLogger(__name__)

_KEPT_SECONDS = 15 * 60
WANTED_SECONDS = 4
"""A page that waits asks every second. Work that none has asked about for this long stops."""
_LEASE_SECONDS = 30
_MOST_FOR_A_VISITOR = 4
MOST_FAILURES = 3


@dataclass(frozen=True)
class Progress:
    searches: int
    done: int = 0
    marks: Marks = field(default_factory=dict)
    failures: int = 0
    refused: bool = False
    """The visitor has begun too many searches."""

    @property
    def failed(self) -> bool:
        return self.failures >= MOST_FAILURES

    @property
    def under_way(self) -> bool:
        return self.done < self.searches and not self.failed


@dataclass(eq=False)
class _Want:
    key: str
    inquiry: Inquiry
    done: int
    asked_at: float = 0


class Searcher:
    """One for each process. Its threads only wait for the pool, and end when nothing is wanted."""

    def __init__(self) -> None:
        self._wants: dict[str, OrderedDict[str, _Want]] = {}
        self._served: set[str] = set()
        self._threads = 0
        self._rota: Rota[str] = Rota()
        self._lock = Lock()

    def want(self, visitor: str, key: str, inquiry: Inquiry, done: int) -> None:
        with self._lock:
            wants = self._wants.setdefault(visitor, OrderedDict())
            wants.setdefault(key, _Want(key, inquiry, done)).asked_at = time.monotonic()
            wants.move_to_end(key)
            if len(wants) > _MOST_FOR_A_VISITOR:
                wants.popitem(last=False)
            if self._threads < pools.analysis.size:
                Thread(target=self._work, name="analysis", daemon=True).start()
                self._threads += 1

    def _work(self) -> None:
        while turn := self._next_turn():
            visitor, want = turn
            goes_on = False
            try:
                goes_on = _advance(want)
            except Exception:
                logger.exception("The analysis of %s could not be stored", want.inquiry.slug)
            with self._lock:
                self._served.remove(visitor)
                if not goes_on:
                    self._wants.get(visitor, OrderedDict()).pop(want.key, None)

    def _next_turn(self) -> tuple[str, _Want] | None:
        """The position that each last asked about. Those who have no marks yet go first."""
        with self._lock:
            since = time.monotonic() - WANTED_SECONDS
            latest = {}
            for visitor, wants in list(self._wants.items()):
                want = next(reversed(wants.values()), None)
                if want is None or want.asked_at < since:
                    del self._wants[visitor]
                elif visitor not in self._served:
                    latest[visitor] = want
            if not latest:
                self._threads -= 1
                return None
            visitor = self._rota.serve(latest, rank=lambda each: latest[each].done > 0)
            self._served.add(visitor)
            return visitor, latest[visitor]


searcher = Searcher()


def progress_of(visitor: str, inquiry: Inquiry, *, begin: bool = True) -> Progress:
    """What is known so far. With `begin`, the rest is asked for."""
    game = get_game(inquiry.slug)
    if game.analyst and game.analyst.instant:
        return Progress(1, 1, analyse(inquiry))
    assert game.notation is not None
    # Never shared: a quick answer would tell that someone else has tried this hand.
    asked = f"{visitor} {game.slug} {inquiry.seat} {game.notation.write(inquiry.state)}"
    key = f"marks-{sha256(asked.encode()).hexdigest()}"
    progress: Progress | None = caches["marks"].get(key)
    if progress is None:
        progress = Progress(len(inquiry.plan()))
        if begin:
            try:
                limits.count("analysis_searches", visitor)
            except TooMany:
                return Progress(searches=0, refused=True)
            caches["marks"].add(key, progress, _KEPT_SECONDS)
    if begin and progress.under_way:
        searcher.want(visitor, key, inquiry, progress.done)
    return progress


def _advance(want: _Want) -> bool:
    """Runs the next search, unless another process is at it. Whether any is left for this one."""
    store, lease = caches["marks"], f"{want.key}-lease"
    if not store.add(lease, True, _LEASE_SECONDS):
        return False
    try:
        progress: Progress | None = store.get(want.key)
        if progress is None or not progress.under_way:
            return False
        progress = _searched(want, progress, lease)
        store.set(want.key, progress, _LEASE_SECONDS if progress.failed else _KEPT_SECONDS)
    finally:
        store.delete(lease)
    want.done = progress.done
    return progress.under_way


def _searched(want: _Want, progress: Progress, lease: str) -> Progress:
    try:
        answer = pools.analysis.submit(search, want.inquiry, progress.done)
        while wait([answer], _LEASE_SECONDS / 3).not_done:
            caches["marks"].touch(lease, _LEASE_SECONDS)
        marks = merged(progress.marks, answer.result())
    except Exception as error:
        if not isinstance(error, BrokenProcessPool):
            logger.exception("A search of %s failed", want.inquiry.slug)
        return replace(progress, failures=progress.failures + 1)
    return replace(progress, done=progress.done + 1, marks=marks)
