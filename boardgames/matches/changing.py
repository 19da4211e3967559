"""The one way in which a match changes: lock it, alter it, save it, and then tell its viewers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from threading import local

import msgspec
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.matches.models import Event, Match, Player, Seat, Status
from boardgames.matches.scene import Scene, version_of
from boardgames.matches.storage import statements
from boardgames.realtime import broadcast
from boardgames.web.refusals import NotAllowed, Outdated
from boardgames.web.transactions import writing


class _Held(local):
    def __init__(self) -> None:
        self.matches: dict[str, Match] = {}


_held = _Held()


@contextmanager
def locked(code: str) -> Iterator[Match]:
    """The match as it now stands, which nobody else can change until the block ends.

    A change that the block has not published by then is published for it.
    """
    if match := _held.matches.get(code):
        # A block within a block gets the same object, or each would overwrite the other.
        _publish_the_rest(match)
        try:
            with writing():
                yield match
                _publish_the_rest(match)
        except Exception:
            if not connection.needs_rollback:
                reread(match)
            raise
        return
    with writing():
        match = _held.matches[code] = lock_match(code)
        try:
            yield match
            _publish_the_rest(match)
        finally:
            del _held.matches[code]


def _publish_the_rest(match: Match) -> None:
    if match.changes() or _changed_seats(match):
        publish(match)


def _changed_seats(match: Match) -> list[Seat]:
    return [seat for seat in vars(match).get("seated", ()) if seat.tracked and seat.changes()]


def reread(match: Match) -> None:
    """After a rollback, which undid the changes to a locked match's rows but not to the object."""
    vars(match).update(vars(lock_match(match.code)))
    for seat in match.seated:
        seat.match = match


def lock_match(code: str) -> Match:
    """With its seats. They are read second, so that they are as the last change left them."""
    matches, seats = _reads()
    if not (found := matches(code)):
        raise Match.DoesNotExist
    match: Match = found[0][0]
    match.note_stored()
    match.seated = []
    for seat, name, is_bot, active, banned_until in seats(match.pk):
        seat.match, seat.player_name, seat.player_is_bot = match, name, is_bot
        seat.shut_out = active is False or bool(banned_until and banned_until > timezone.now())
        seat.note_stored()
        match.seated.append(seat)
    return match


@cache
def _reads() -> tuple[statements.Select[Match], statements.Select[Seat]]:
    return (
        statements.Select(Match.objects.select_for_update(no_key=True).filter(code="code")),
        statements.Select(
            Seat.objects.filter(match=1),
            *("user__username", "user__is_bot", "user__is_active", "user__banned_until"),
        ),
    )


def publish(match: Match, events: Sequence[Event] = (), *, now: float | None = None) -> Scene:
    """Save a locked match, which gained these events, as its next revision."""
    match.revision += 1
    match.changed_at = timezone.now()
    _save(match)
    scene = Scene.of(match, events, now)
    notice = broadcast.match_topic(match.code), "scene", msgspec.json.encode(scene)
    broadcast.forewarn(*notice)
    broadcast.after_commit(*notice)
    return scene


def _save(match: Match) -> None:
    for row in [match, *_changed_seats(match)]:
        statements.update([row], row.changes())
        row.note_stored()


def seat_in_play(match: Match, visitor: Player) -> Seat:
    """Who may act in a locked match, whether by a page, a socket or a call."""
    seat = match.seat_of(visitor)
    if seat is None:
        raise NotAllowed(_("You have no seat in this match. You can only watch."), code="no_seat")
    if seat.shut_out:
        raise NotAllowed(_("This account can no longer play."), code="account_closed")
    require_in_play(match)
    return match.seated[min(match.to_move)] if match.one_device else seat


def require_version(match: Match, seat: Seat, version: str) -> None:
    if version != version_of(match, seat.number):
        raise Outdated(
            _("The board had already changed. This is the current position."), code="outdated"
        )


def require_in_play(match: Match) -> None:
    if match.status == Status.WAITING:
        raise Outdated(_("The match has not started yet."), code="not_started")
    if match.status != Status.PLAYING:
        raise Outdated(_("The match is already over."), code="already_over")
