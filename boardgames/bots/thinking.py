"""Bots think in child processes, and then move through the same path as people."""

import secrets
import time
from collections.abc import Iterable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.dispatch import receiver

from boardgames.bots.models import Thought
from boardgames.matches import playing
from boardgames.matches.changing import locked, publish
from boardgames.matches.models import Match
from boardgames.matches.scene import version_of
from boardgames.matches.signals import bots_to_move
from boardgames.matches.storage import snapshots
from boardgames.schedule import jobs, pools
from boardgames.web.refusals import Outdated
from games.minds import LEVELS
from games.thinking import Question, answer

LANE = "bots"
LEASE = timedelta(seconds=10)
LEAST_SECONDS = 0.5
"""A bot moves no sooner, so that its opponent sees their own move land."""
HINT_LEVEL = LEVELS[-1]


@receiver(bots_to_move)
def think_for(match: Match, seats: Iterable[int], **kwargs: Any) -> None:
    thoughts = [Thought(match=match, seat=seat, version=version_of(match, seat)) for seat in seats]
    Thought.objects.bulk_create(thoughts, ignore_conflicts=True)
    jobs.wake(LANE)


@dataclass(frozen=True)
class Pondering:
    thought: Thought
    move: Future[str]
    not_before: float


class Thinker:
    """Keeps the pool busy without ever waiting for it."""

    def __init__(self) -> None:
        self.pondering: dict[int, Pondering] = {}

    def tend(self, now: datetime) -> None:
        for pondering in list(self.pondering.values()):
            if pondering.move.done() and time.monotonic() >= pondering.not_before:
                del self.pondering[pondering.thought.pk]
                with jobs.isolated(f"The bot at {pondering.thought}"):
                    _act(pondering, now)
        busy = sum(not pondering.move.done() for pondering in self.pondering.values())
        waiting = Thought.objects.exclude(pk__in=self.pondering).select_related("match")
        for thought in jobs.claim(waiting, now, LEASE, limit=pools.quick.size - busy):
            with jobs.isolated(f"The bot at {thought}"):
                self._begin(thought)

    def _begin(self, thought: Thought) -> None:
        match = thought.match
        if not _still_due(match, thought):
            thought.delete()
            return
        level = match.seated[thought.seat].bot_level
        position = snapshots.position_of(match)
        question = Question.of(position, thought.seat, level or HINT_LEVEL, secrets.randbits(64))
        pause = LEAST_SECONDS if level else 0
        move = pools.quick.submit(answer, question)
        self.pondering[thought.pk] = Pondering(thought, move, time.monotonic() + pause)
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
                match.hints = {thought.version: move}
                publish(match)
    rows.delete()
