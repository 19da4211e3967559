"""The one way in which a match changes: lock it, alter it, save it, and then tell its viewers."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache
from threading import RLock

import msgspec
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.matches.models import Event, Match, Player, Seat, Status
from boardgames.matches.scene import Scene
from boardgames.matches.signals import match_finished
from boardgames.matches.storage import statements
from boardgames.realtime import broadcast
from boardgames.web.refusals import NotAllowed, Outdated

logger = logging.getLogger(__name__)

HEAD_START = 0.005
"""Seconds in which a match's last board is drawn and sent, before filing competes for the GIL."""

_one_writer = RLock()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction in which to lock matches.

    PostgreSQL locks a row. SQLite's immediate transactions let in one writer at a time, but
    those who wait for it poll with growing pauses, so this process's own form a queue instead.
    """
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _one_writer if queues else nullcontext(), transaction.atomic():
        yield


@contextmanager
def locked(code: str) -> Iterator[Match]:
    """The match as it now stands, which nobody else can change until the block ends."""
    with writing():
        match = lock_match(code)
        if match.unfiled:
            match.unfiled = False
            _save(match)
            match_finished.send(Match, match=match)
        yield match
    if match.unfiled:
        if not connection.in_atomic_block:
            time.sleep(HEAD_START)
        file_away(code)


def lock_match(code: str) -> Match:
    """With its seats. They are read second, so that they are as the last change left them."""
    matches, seats = _reads()
    if not (found := matches(code)):
        raise Match.DoesNotExist
    match: Match = found[0][0]
    match.note_stored()
    match.seated = []
    for seat, name in seats(match.pk):
        seat.match, seat.player_name = match, name
        match.seated.append(seat)
    return match


@cache
def _reads() -> tuple[statements.Select[Match], statements.Select[Seat]]:
    return (
        statements.Select(Match.objects.select_for_update().filter(code="code")),
        statements.Select(Seat.objects.filter(match=1), "user__username"),
    )


def file_away(code: str) -> None:
    """Have history and the like take in an ending. After a failure, the worker tries again."""
    try:
        with locked(code):
            pass
    except Exception:
        logger.exception("Filing the match %s failed", code)


def file_all(matches: QuerySet[Match]) -> None:
    for code in matches.filter(unfiled=True).values_list("code", flat=True):
        file_away(code)


def publish(match: Match, events: Sequence[Event] = (), *, now: float | None = None) -> Scene:
    """Save a locked match, which gained these events, as its next revision."""
    match.revision += 1
    match.changed_at = timezone.now()
    _save(match)
    scene = Scene.of(match, events, now)
    broadcast.after_commit(broadcast.match_topic(match.code), "scene", msgspec.json.encode(scene))
    return scene


def _save(match: Match) -> None:
    statements.update([match], match.changes())
    match.note_stored()


def seat_in_play(match: Match, visitor: Player) -> Seat:
    seat = match.seat_of(visitor)
    if seat is None:
        raise NotAllowed(_("You have no seat in this match. You can only watch."))
    require_in_play(match)
    return seat


def require_in_play(match: Match) -> None:
    if match.status == Status.WAITING:
        raise Outdated(_("The match has not started yet."))
    if match.status != Status.PLAYING:
        raise Outdated(_("The match is already over."))
