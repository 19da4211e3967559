"""Entering the queue for quick pairing, staying in it, and leaving it."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.lobby import admission
from boardgames.lobby.models import Seek
from boardgames.matches import finishing, presence
from boardgames.matches.changing import locked, publish
from boardgames.matches.models import Match, Origin, Seat, Status
from boardgames.matches.outcome import Ending
from boardgames.matches.pace import Pace
from boardgames.notifications.match_kinds import QUEUE_CLOSED
from boardgames.notifications.notifying import notify
from boardgames.ratings.models import Rating
from boardgames.web.transactions import action
from games.registry import Game

LEASE = timedelta(seconds=10)
"""How long a page may be silent before it loses its place."""
_STILL_NEWS = timedelta(minutes=5)


@action
def enter(game: Game, player: User, pace: Pace) -> Seek:
    """A player has one place, so this gives up any other. One that has found a match is kept."""
    admission.require_queue(game, User.objects.locked([player.pk]).get(player.pk, player))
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


@action
def stay(seek_id: int, player_id: int) -> Seek | None:
    """Renew a place. Once it has a match, the caller takes the player there."""
    seek = Seek.objects.select_for_update().filter(pk=seek_id, user=player_id).first()
    if seek and seek.match_id:
        Seek.objects.filter(pk=seek.pk).delete()
    elif seek and not admission.is_offered(seek.slug):
        end_for_game_off(seek)
        return None
    elif seek and seek.user.is_unpaired:
        seek.delete()
        return None
    elif seek:
        seek.seen_at = timezone.now()
        seek.save(update_fields=["seen_at"])
    return seek


@action
def end_for_game_off(seek: Seek) -> None:
    if Seek.objects.filter(pk=seek.pk, match=None).delete()[0]:
        notify(seek.user_id, QUEUE_CLOSED, params={"slug": seek.slug})


def just_paired(player_id: int) -> Match | None:
    """The match that a place has led to. The answer that named it may have been lost."""
    matches = Match.objects.filter(
        seats__user=player_id,
        seats__ended_at=None,
        status=Status.PLAYING,
        origin=Origin.PAIRING,
        started_at__gt=timezone.now() - _STILL_NEWS,
    )
    return matches.order_by("started_at", "pk").last()


def leave(seek_id: int, player_id: int) -> None:
    _give_up(Seek.objects.filter(pk=seek_id, user=player_id))


def drop_silent(now: datetime) -> None:
    silent = Seek.objects.filter(seen_at__lt=now - LEASE)
    for seek_id in list(silent.values_list("pk", flat=True)):
        _give_up(silent.filter(pk=seek_id))


@action
def _give_up(place: QuerySet[Seek]) -> None:
    """A player who left just as they were paired never saw the match, so it costs nobody."""
    place.filter(match=None).delete()
    if (seek := place.first()) and seek.match:
        with locked(seek.match.code) as match:
            seat = match.seat_of(seek.user)
            if place.delete()[0] and seat and _unseen(match, seat, seek.user_id):
                finishing.finish(match, Ending.ABORTED, leaver=seat.number)
                publish(match)


def _unseen(match: Match, seat: Seat, user_id: int) -> bool:
    return (
        match.status == Status.PLAYING
        and not seat.shown
        and not match.moves_made[seat.number]
        and not presence.was_at(match.code, user_id, match.started_at)
    )
