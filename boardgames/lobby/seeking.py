"""Entering the queue for quick pairing, staying in it, and leaving it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.lobby import admission
from boardgames.lobby.models import Seek
from boardgames.matches import finishing, presence
from boardgames.matches.changing import locked, publish
from boardgames.matches.models import Ending, Match, Status
from boardgames.matches.pace import Pace
from boardgames.ratings.models import Rating
from games.registry import Game

LEASE = timedelta(seconds=10)
"""How long a page may be silent before it loses its place."""


@transaction.atomic
def enter(game: Game, player: User, pace: Pace) -> Seek:
    """A player has one place, so this gives up any other. One that has found a match is kept."""
    admission.require_queue(game, player)
    User.objects.select_for_update(no_key=True).get(pk=player.pk)  # For a double click.
    if earlier := Seek.objects.select_for_update().filter(user=player).first():
        if earlier.match_id:
            return earlier
        earlier.delete()
    now = timezone.now()
    return Seek.objects.create(
        user=player,
        slug=game.slug,
        pace_text=str(pace),
        rated=admission.may_play_rated(player),
        rating=Rating.objects.of(player.pk, game.slug).points,
        since=now,
        seen_at=now,
    )


@transaction.atomic
def stay(seek_id: int, player_id: int) -> Seek | None:
    """Renew a place. Once it has a match, the caller takes the player there."""
    seek = Seek.objects.select_for_update().filter(pk=seek_id, user=player_id).first()
    if seek and seek.match_id:
        Seek.objects.filter(pk=seek.pk).delete()
    elif seek and (seek.user.is_unpaired or not admission.is_offered(seek.slug)):
        seek.delete()
        return None
    elif seek:
        seek.seen_at = timezone.now()
        seek.save(update_fields=["seen_at"])
    return seek


@transaction.atomic
def leave(seek_id: int, player_id: int) -> None:
    if seek := Seek.objects.select_for_update().filter(pk=seek_id, user=player_id).first():
        _give_up(seek)


def drop_silent(now: datetime) -> None:
    silent = Seek.objects.filter(seen_at__lt=now - LEASE)
    for seek_id in list(silent.values_list("pk", flat=True)):
        with transaction.atomic():
            if seek := silent.select_for_update().filter(pk=seek_id).first():
                _give_up(seek)


def _give_up(seek: Seek) -> None:
    """A player who left just as they were paired never saw the match, so it costs nobody."""
    if seek.match:
        with locked(seek.match.code) as match:
            seat = match.seat_of(seek.user)
            if seat and _unseen(match, seat.number, seek.user_id):
                finishing.finish(match, Ending.ABORTED, leaver=seat.number)
                publish(match)
    seek.delete()


def _unseen(match: Match, seat: int, user_id: int) -> bool:
    return (
        match.status == Status.PLAYING
        and not match.moves_made[seat]
        and not presence.was_at(match.code, user_id, match.started_at)
    )
