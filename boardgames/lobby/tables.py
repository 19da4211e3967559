"""Opening a table, sitting down at one, and leaving it before its match starts."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Self

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.lobby import admission
from boardgames.matches import playing
from boardgames.matches.changing import locked, publish
from boardgames.matches.models import Match, Seat, Status, Visitor
from boardgames.matches.pace import Pace
from boardgames.matches.scene import Scene
from boardgames.matches.signals import players_invited
from boardgames.realtime import broadcast
from boardgames.web.refusals import NotAllowed, Outdated, TooMany
from games.contract import Value
from games.position import complete_options
from games.registry import Game

TOPIC = "lobby"
MAX_OPEN_TABLES = 20
MAX_MATCHES_IN_PLAY = 150
MAX_OPENED_AN_HOUR = 1000


@dataclass(frozen=True)
class Terms:
    seats: int = 2
    options: Mapping[str, Value] = field(default_factory=dict)
    listed: bool = True
    pace: Pace = field(default_factory=Pace)
    rated: bool = False
    lowest_rating: int | None = None
    highest_rating: int | None = None
    bots: tuple[int, ...] = ()
    """The level of each bot. They take the last seats."""

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(
            seats=match.seat_count,
            options=match.options,
            listed=match.listed,
            pace=match.pace,
            rated=match.rated or match.started_rated,
            lowest_rating=match.lowest_rating,
            highest_rating=match.highest_rating,
            bots=tuple(seat.bot_level for seat in match.seated if seat.bot_level),
        )


@transaction.atomic
def open_table(
    game: Game,
    host: User,
    terms: Terms,
    invited: Collection[User] = (),
    *,
    rematch_of: Match | None = None,
) -> Match:
    for player in invited:
        admission.require_invitation(host, player, rated=terms.rated)
    admission.require_company(invited)
    match = create(game, host, terms)
    match.invited.set(invited)
    if rematch_of:
        rematch_of.rematch = match
        rematch_of.save(update_fields=["rematch"])
    _tell_lobby(match)
    if invited:
        players_invited.send(Match, match=match)
    if len(match.seated) == match.seat_count:
        playing.start(match)
    return match


@transaction.atomic
def start_between(game: Game, players: Sequence[User], terms: Terms) -> Match:
    """A match that never waits as a table."""
    match = _create(game, dict(enumerate(players)), terms)
    _tell_lobby(match)
    playing.start(match)
    return match


def create(game: Game, host: User, terms: Terms, host_seat: int = 0) -> Match:
    """A table for a host who may open one. Nobody else sees its row yet, so it needs no lock."""
    admission.require_play(game, host)
    admission.require_host(host, rated=terms.rated)
    opened = Match.objects.filter(host=host, created_at__gt=timezone.now() - timedelta(hours=1))
    if opened.count() >= MAX_OPENED_AN_HOUR:
        refusal = _("You have opened %(limit)s tables within an hour. Try again later.")
        raise TooMany(refusal % {"limit": MAX_OPENED_AN_HOUR})
    statuses = list(host.seats.filter(ended_at=None).values_list("match__status", flat=True))
    if statuses.count(Status.WAITING) >= MAX_OPEN_TABLES:
        refusal = _("You already wait at %(limit)s tables. Cancel or leave one first.")
        raise TooMany(refusal % {"limit": MAX_OPEN_TABLES})
    if len(statuses) >= MAX_MATCHES_IN_PLAY:
        refusal = _("You already have %(limit)s unfinished matches. Finish one first.")
        raise TooMany(refusal % {"limit": MAX_MATCHES_IN_PLAY})
    return _create(game, {host_seat: host}, terms)


def _create(game: Game, players: Mapping[int, User], terms: Terms) -> Match:
    match = Match.objects.create(
        slug=game.slug,
        host=next(iter(players.values())),
        seat_count=terms.seats,
        options=complete_options(game.rules, terms.options),
        listed=terms.listed,
        pace_text=str(terms.pace),
        rated=terms.rated,
        lowest_rating=terms.lowest_rating,
        highest_rating=terms.highest_rating,
    )
    for number, player in players.items():
        Seat.objects.create(match=match, number=number, user=player)
    free = [number for number in range(terms.seats) if number not in players]
    for number, level in zip(reversed(free), reversed(terms.bots), strict=False):
        Seat.objects.create(match=match, number=number, bot_level=level)
    return match


def join(code: str, player: Visitor) -> Scene:
    """Take a free seat. The last one starts the match."""
    with locked(code) as match:
        if not isinstance(player, User):
            raise NotAllowed(_("Log in to take a seat."))
        if match.seat_of(player):
            return Scene.of(match)
        require_a_seat_for(match, player)
        return _seat(match, Seat(user=player))


def add_bot(code: str, player: Visitor, level: int) -> Scene:
    with locked(code) as match:
        if player.pk != match.host_id:
            raise NotAllowed(_("Only the host can seat a bot."))
        if match.status != Status.WAITING:
            raise Outdated(_("This table has no free seat."))
        if not match.game.mind or match.rated or match.invited.exists():
            raise NotAllowed(_("A bot cannot sit at this table."))
        admission.require_play(match.game, player)
        return _seat(match, Seat(bot_level=level))


def _seat(match: Match, seat: Seat) -> Scene:
    free = set(range(match.seat_count)) - {taken.number for taken in match.seated}
    seat.match, seat.number = match, min(free)
    seat.save()
    del match.seated
    _tell_lobby(match)
    return playing.start(match) if len(free) == 1 else publish(match)


def require_a_seat_for(match: Match, player: Visitor) -> None:
    if match.status == Status.CANCELLED:
        raise Outdated(_("This table was cancelled."))
    if match.status != Status.WAITING:
        raise Outdated(_("Someone else took the last seat. You can watch, or open a table."))
    admission.require_seat(match, player)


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


def _refresh_original(rematch: Match) -> None:
    """Its board offers the rematch. After the commit, as `rematches.ask` locks that one first."""
    for code in Match.objects.filter(rematch=rematch).values_list("code", flat=True):
        with locked(code) as original:
            publish(original)


def _tell_lobby(match: Match) -> None:
    transaction.on_commit(lambda: _refresh_original(match), robust=True)
    if match.listed:
        broadcast.after_commit(TOPIC, "tables")
    seated = [seat.user_id for seat in match.seated if seat.user_id]
    for user_id in {*seated, *match.invited.values_list("pk", flat=True)}:
        broadcast.after_commit(broadcast.player_topic(user_id), "own_tables", match.code.encode())
