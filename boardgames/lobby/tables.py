"""Opening a table, sitting down at one, and leaving it before its match starts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.matches import broadcast, playing
from boardgames.matches.changing import locked, publish
from boardgames.matches.models import Match, Seat, Status, Visitor
from boardgames.matches.refusals import NotAllowed, Outdated, TooMany
from boardgames.matches.scene import Scene
from games.contract import Value
from games.position import complete_options
from games.registry import Game

TOPIC = "lobby"
MAX_OPEN_TABLES = 20


@dataclass(frozen=True)
class Terms:
    seats: int = 2
    options: Mapping[str, Value] = field(default_factory=dict)
    listed: bool = True


@transaction.atomic
def open_table(game: Game, host: User, terms: Terms, invited: Iterable[User] = ()) -> Match:
    if host.seats.filter(ended_at=None, match__status=Status.WAITING).count() >= MAX_OPEN_TABLES:
        refusal = _("You already wait at %(limit)s tables. Cancel or leave one first.")
        raise TooMany(refusal % {"limit": MAX_OPEN_TABLES})
    match = Match.objects.create(
        slug=game.slug,
        host=host,
        seat_count=terms.seats,
        options=complete_options(game.rules, terms.options),
        listed=terms.listed,
    )
    match.invited.set(invited)
    Seat.objects.create(match=match, number=0, user=host)
    _tell_lobby(match)
    return match


def join(code: str, player: Visitor) -> Scene:
    """Take a free seat. The last one starts the match."""
    with locked(code) as match:
        if not isinstance(player, User):
            raise NotAllowed(_("Log in to take a seat."))
        if match.seat_of(player):
            return Scene.of(match)
        require_a_seat_for(match, player)
        free = set(range(match.seat_count)) - {seat.number for seat in match.seated}
        Seat.objects.create(match=match, number=min(free), user=player)
        del match.seated
        _tell_lobby(match)
        return playing.start(match) if len(free) == 1 else publish(match)


def require_a_seat_for(match: Match, player: Visitor) -> None:
    if match.status == Status.CANCELLED:
        raise Outdated(_("This table was cancelled."))
    if match.status != Status.WAITING:
        raise Outdated(_("Someone else took the last seat. You can watch, or open a table."))
    invited = list(match.invited.all())
    if invited and player not in invited:
        raise NotAllowed(_("The seats at this table are kept for the players invited to it."))


def leave(code: str, player: Visitor) -> Scene:
    """Give up a seat. When the host does, the table is cancelled."""
    with locked(code) as match:
        seat = match.seat_of(player)
        if seat is None:
            raise NotAllowed(_("You have no seat at this table."))
        if match.started_at:
            raise Outdated(_("The match has already started."))
        if player.pk == match.host_id:
            return cancel(match)
        _tell_lobby(match)
        seat.delete()
        del match.seated
        return publish(match)


def cancel(match: Match) -> Scene:
    """Close a locked table whose match has not started."""
    _tell_lobby(match)
    match.status = Status.CANCELLED
    match.seats.all().delete()
    del match.seated
    return publish(match)


def _tell_lobby(match: Match) -> None:
    if match.listed:
        broadcast.after_commit(TOPIC, "tables")
    seated = [seat.user_id for seat in match.seated if seat.user_id]
    for user_id in {*seated, *match.invited.values_list("pk", flat=True)}:
        broadcast.after_commit(broadcast.player_topic(user_id), "own_tables", match.code.encode())
