"""Bots think in child processes, and then move through the same path as people."""

import secrets
import time
from collections import Counter
from collections.abc import Collection, Iterable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import msgspec
from django.db.models import Exists, Min, OuterRef

from boardgames.bots.models import Thought
from boardgames.matches import playing, presence
from boardgames.matches.changing import locked, publish
from boardgames.matches.models import Match
from boardgames.matches.scene import version_of
from boardgames.matches.signals import bots_to_move
from boardgames.matches.storage import snapshots
from boardgames.schedule import jobs, pools
from boardgames.schedule.rota import Rota
from boardgames.web.refusals import Outdated
from games.minds import LEVELS
from games.thinking import Question, answer, answer_with_reason

LANE = "bots"
LEASE = timedelta(seconds=10)
LEAST_SECONDS = 0.5
"""A bot moves no sooner, so that its opponent sees their own move land."""
HINT_LEVEL = LEVELS[-1]
MOST_FOR_A_PLAYER = 4
"""Moves under way at once, which with `LEAST_SECONDS` makes eight a second."""
_ABSENT_WAIT = timedelta(seconds=5)
"""Those who are not at their table get a turn this often. They may be playing with no socket."""


@bots_to_move.vital
def think_for(match: Match, seats: Iterable[int], **kwargs: Any) -> None:
    thoughts = [Thought(match=match, seat=seat, version=version_of(match, seat)) for seat in seats]
    Thought.objects.bulk_create(thoughts, ignore_conflicts=True)
    jobs.wake(LANE)


@dataclass(frozen=True)
class Pondering:
    thought: Thought
    move: Future[Any]
    """For a hint, with its reason."""
    not_before: float
    present: bool = True
    """Whether a person was at the table as it began."""


class _Waiter(NamedTuple):
    """A player who waits for bots: at the tables where they are, or at those that they left."""

    host_id: int
    present: bool


class Thinker:
    """Keeps the pool busy without ever waiting for it. Players take turns, people present first."""

    def __init__(self) -> None:
        self.pondering: dict[int, Pondering] = {}
        self._rota: Rota[_Waiter] = Rota()
        self._absent_since: datetime | None = None

    def tend(self, now: datetime) -> None:
        for pondering in list(self.pondering.values()):
            if pondering.move.done() and time.monotonic() >= pondering.not_before:
                del self.pondering[pondering.thought.pk]
                with jobs.isolated(f"The bot at {pondering.thought}"):
                    _act(pondering, now)
        for _ in range(pools.quick.size - len(self._thinking())):
            if not (oldest := self._oldest_of_each(now)):
                break
            waiter = self._whose_turn(oldest, now)
            row = Thought.objects.filter(pk=oldest[waiter]).select_related("match")
            for thought in jobs.claim(row, now, LEASE):
                with jobs.isolated(f"The bot at {thought}"):
                    self._begin(thought, present=waiter.present)

    def _thinking(self) -> list[Pondering]:
        return [pondering for pondering in self.pondering.values() if not pondering.move.done()]

    def _oldest_of_each(self, now: datetime) -> dict[_Waiter, int]:
        """The first due thought of each who has not used up their share."""
        due = Thought.objects.filter(due_at__lte=now).exclude(pk__in=self.pondering)
        if not due.exists():
            return {}
        visits = presence.since(now).filter(
            place=OuterRef("match__code"), user__seats__match=OuterRef("match"), user__is_bot=False
        )
        groups = due.annotate(present=Exists(visits)).values_list("match__host", "present")
        held = Counter(each.thought.match.host_id for each in self.pondering.values())
        for_absent = sum(not each.present for each in self._thinking())
        return {
            _Waiter(host_id, present): first
            for host_id, present, first in groups.annotate(first=Min("pk")).order_by("first")
            if held[host_id] < MOST_FOR_A_PLAYER and (present or for_absent < pools.quick.size / 2)
        }

    def _whose_turn(self, waiters: Collection[_Waiter], now: datetime) -> _Waiter:
        since = self._absent_since or now
        present_first = now - since < _ABSENT_WAIT
        waiter = self._rota.serve(waiters, rank=lambda each: each.present != present_first)
        passed_over = waiter.present and not all(each.present for each in waiters)
        self._absent_since = since if passed_over else None
        return waiter

    def _begin(self, thought: Thought, *, present: bool) -> None:
        match = thought.match
        if not _still_due(match, thought):
            thought.delete()
            jobs.wake(LANE)
            return
        seat = match.seated[thought.seat]
        level = (seat.bot_level or HINT_LEVEL) if seat.even_level is None else seat.even_level
        position = snapshots.position_of(match)
        question = Question.of(position, thought.seat, level, secrets.randbits(64))
        pause = LEAST_SECONDS if seat.bot_level else 0
        move = pools.quick.submit(answer if seat.bot_level else answer_with_reason, question)
        self.pondering[thought.pk] = Pondering(thought, move, time.monotonic() + pause, present)
        move.add_done_callback(lambda _: jobs.wake_in(LANE, 0))
        jobs.wake_in(LANE, pause)


def _still_due(match: Match, thought: Thought) -> bool:
    return thought.seat in match.to_move and version_of(match, thought.seat) == thought.version


def _act(pondering: Pondering, now: datetime) -> None:
    thought = pondering.thought
    rows = Thought.objects.filter(pk=thought.pk)
    try:
        move = pondering.move.result()
    except BrokenProcessPool:
        rows.update(due_at=now + timedelta(seconds=1))
        return
    seat = thought.match.seated[thought.seat]
    if seat.bot_level:
        with suppress(Outdated):  # A takeback or a resignation came first.
            playing.play(thought.match.code, seat, move, thought.version)
    else:
        with locked(thought.match.code) as match:
            if _still_due(match, thought):
                move, notes = move
                match.hints = {thought.version: move}
                match.hint_reason = msgspec.json.encode(notes).decode()
                publish(match)
    rows.delete()
