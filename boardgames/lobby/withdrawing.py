"""Takes a player out of play: for a sanction, or when their account goes."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db.models import Q

from boardgames.accounts.models import User
from boardgames.lobby import tables
from boardgames.lobby.models import Seek
from boardgames.matches import finishing
from boardgames.matches.changing import locked
from boardgames.matches.models import Closure, Seat, Status
from boardgames.matches.starting import MAX_OPEN_TABLES
from boardgames.web.refusals import Refusal


def from_tables(player: User) -> None:
    """Out of the queue and of every table that waits, their invitations too."""
    Seek.objects.filter(user=player, match=None).delete()
    for code in _codes(player, Status.WAITING):
        with suppress(Refusal):  # It has just started.
            tables.leave(code, player)
    for code in player.invitations.filter(status=Status.WAITING).values_list("code", flat=True):
        with locked(code) as match:
            if match.status == Status.WAITING:
                tables.cancel(match, Closure.PLAYER_GONE, knowing=[player.pk])


def from_rated_tables(player: User) -> None:
    for code in _codes(player, Status.WAITING, match__rated=True):
        with suppress(Refusal):  # It has just started.
            tables.leave(code, player)


def from_everything(player: User) -> None:
    """Also forfeit each match in play, so that no opponent is left waiting or loses by it."""
    from_tables(player)
    for code in _codes(player, Status.PLAYING):
        with suppress(Refusal):  # It has just ended.
            finishing.forfeit(code, player)


def from_surplus_tables(account: User, **kwargs: Any) -> None:
    """A guest's tables and the account's own may pass the limit together. The oldest go."""
    for code in _codes(account, Status.WAITING)[:-MAX_OPEN_TABLES]:
        with suppress(Refusal):  # It has just started.
            tables.leave(code, account)


def those_left_behind(now: datetime) -> None:
    """Players who were banned or deactivated just before a crash, and so still have seats."""
    seats = Seat.objects.filter(match__status__in=[Status.WAITING, Status.PLAYING])
    closed = Q(user__is_active=False, user__is_guest=False) | Q(user__banned_until__gt=now)
    for player in User.objects.filter(pk__in=seats.filter(closed).values("user")):
        from_everything(player)


def is_needed(player: User) -> bool:
    """Whether `from_everything` would find a table or a match."""
    invited = player.invitations.filter(status=Status.WAITING).exists()
    return invited or any(_codes(player, status) for status in (Status.WAITING, Status.PLAYING))


def _codes(player: User, status: Status, **terms: object) -> list[str]:
    seats = player.seats.filter(ended_at=None, match__status=status, **terms).order_by("match")
    return list(seats.values_list("match__code", flat=True))
