"""Takes a player out of play: for a sanction, or when their account goes."""

from contextlib import suppress

from boardgames.accounts.models import User
from boardgames.lobby import tables
from boardgames.lobby.models import Seek
from boardgames.matches import finishing
from boardgames.matches.changing import locked
from boardgames.matches.models import Status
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
                tables.cancel(match)


def from_everything(player: User) -> None:
    """Also forfeit each match in play, so that no opponent is left waiting or loses by it."""
    from_tables(player)
    for code in _codes(player, Status.PLAYING):
        with suppress(Refusal):  # It has just ended.
            finishing.forfeit(code, player)


def is_needed(player: User) -> bool:
    """Whether `from_everything` would find a table or a match."""
    invited = player.invitations.filter(status=Status.WAITING).exists()
    return invited or any(_codes(player, status) for status in (Status.WAITING, Status.PLAYING))


def _codes(player: User, status: Status) -> list[str]:
    seats = player.seats.filter(ended_at=None, match__status=status).order_by("match")
    return list(seats.values_list("match__code", flat=True))
