"""The one way in which a match changes: lock it, alter it, save it, and then tell its viewers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.matches import broadcast
from boardgames.matches.models import Event, Match, Player, Seat, Status
from boardgames.matches.refusals import NotAllowed, Outdated
from boardgames.matches.scene import Scene


@contextmanager
def locked(code: str) -> Iterator[Match]:
    """The match as it now stands, which nobody else can change until the block ends.

    PostgreSQL locks the row. SQLite's immediate transactions let in one writer at a time.
    """
    with transaction.atomic():
        yield Match.objects.select_for_update().get(code=code)


def publish(match: Match, events: Sequence[Event] = (), *, now: float | None = None) -> Scene:
    """Save a locked match, which gained these events, as its next revision."""
    match.revision += 1
    match.changed_at = timezone.now()
    match.save()
    scene = Scene.of(match, events, now)
    broadcast.after_commit(broadcast.match_topic(match.code), "scene", msgspec.json.encode(scene))
    return scene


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
