"""The one way in which a match begins, and the limits that hold on every way into one."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import timedelta
from typing import Self

from django.utils.translation import gettext as _

from boardgames.accounts import restrictions
from boardgames.accounts.models import Policy, User
from boardgames.matches import playing, set_position
from boardgames.matches.changing import publish
from boardgames.matches.models import EVEN_BOT, Match, Origin, Seat, Status, Visitor
from boardgames.matches.pace import Pace
from boardgames.matches.scene import Scene
from boardgames.web.limits import made_within
from boardgames.web.refusals import Invalid, NotAllowed, TooMany
from boardgames.web.transactions import action
from games.contract import Refused, Value
from games.minds import LEVELS
from games.position import Position, complete_options
from games.position_text import options_of, write_position
from games.record import Record
from games.registry import Game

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
    """The level of each bot, or `EVEN_BOT`. They take the last seats."""
    names: tuple[str, ...] = ()
    """Of everyone who plays on the host's device, in seat order. The host has the first seat."""
    position: str = ""
    """Where the match begins, in the game's notation. It overrules `options` and `rated`."""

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
            names=tuple(seat.given_name for seat in match.seated if seat.given_name),
            position=match.start_position,
        )


@dataclass(frozen=True)
class Rights:
    """What a match's players may do there, besides moving and resigning."""

    may_cancel: bool = True
    may_give_time: bool = True
    may_rematch: bool = True
    may_pause: bool = True
    event_admits_bots: bool = False

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(*(getattr(match, right.name) for right in fields(cls)))


@action
def start(
    game: Game,
    players: Mapping[int, User],
    terms: Terms,
    *,
    origin: Origin,
    opener: int | None = None,
    rights: Rights = Rights(),
    invited: Collection[User] = (),
    opening: Record | None = None,
) -> Match:
    """Seat these players, by seat, with the first as host. Play begins once all seats are taken.

    `opener` is the seat that opens; by default it is drawn by lot. A set position has its own.
    So has an `opening`, which needs a full table.
    """
    if position := (opening.start_position if opening else terms.position):
        terms, opener = _from_a_position(game, terms, position)
    _check(game, players, terms, opener)
    match = _set_up(game, players, terms, origin, invited, opener=opener, **asdict(rights))
    if len(match.seated) == match.seat_count:
        playing.start(match, opening)
    return match


def _from_a_position(game: Game, terms: Terms, text: str) -> tuple[Terms, int]:
    """The terms as the position has them, and its opener."""
    position = set_position.playable(game, text)
    if (seats := len(position.scores)) != terms.seats:
        refusal = _("This position is for %(count)s players.") % {"count": seats}
        raise Invalid(refusal, code="bad_seating")
    options, written = options_of(game, position), write_position(game, position)
    terms = replace(terms, options=options, rated=False, position=written)
    return terms, set_position.seat_to_move(position)


def _check(game: Game, players: Mapping[int, User], terms: Terms, opener: int | None) -> None:
    try:
        Position.start(game.rules, terms.seats, opener or 0, terms.options)
    except Refused as refused:
        raise Invalid(game.explain(refused), code="bad_terms") from refused
    people = {player.pk for player in players.values()}
    fits = set(players) <= set(range(terms.seats)) and len(people) + len(terms.bots) <= terms.seats
    if terms.names:
        fits = list(players) == [0] and len(terms.names) == terms.seats and not terms.bots
    if not (fits and people and len(people) == len(players)):
        raise Invalid(_("Each player needs a seat of their own."), code="bad_seating")
    for level in terms.bots:
        _check_bot(game, level, all_even=terms.bots.count(EVEN_BOT) == terms.seats - 1)


def _check_bot(game: Game, level: int | None, *, all_even: bool) -> None:
    """`all_even` is whether the even bot has every seat but one."""
    if not game.mind or level not in (*LEVELS, EVEN_BOT):
        raise Invalid(_("There is no such bot."), code="no_such_bot")
    if level == EVEN_BOT and not all_even:
        refusal = _("The even bot tunes itself to one person, so it needs all the other seats.")
        raise Invalid(refusal, code="even_bot_alone")


def _set_up(
    game: Game,
    players: Mapping[int, User],
    terms: Terms,
    origin: Origin,
    invited: Collection[User] = (),
    **columns: object,
) -> Match:
    """Nobody else sees the new row yet, so it needs no lock."""
    host = next(iter(players.values()))
    present = User.objects.locked(player.pk for player in [*players.values(), *invited])
    match = Match(
        slug=game.slug,
        host=host,
        origin=origin,
        seat_count=terms.seats,
        options=complete_options(game.rules, terms.options),
        listed=terms.listed,
        pace_text=str(terms.pace),
        rated=terms.rated,
        lowest_rating=terms.lowest_rating,
        highest_rating=terms.highest_rating,
        start_position=terms.position,
        **columns,
    )
    for player in players.values():
        waits = len(players) + len(terms.bots) < terms.seats and not terms.names
        _admit(match, present.get(player.pk), waits=waits)
    for player in invited:
        if player.pk not in present or not present[player.pk].is_active:
            refusal = _("%(name)s no longer plays here.") % {"name": player}
            raise NotAllowed(refusal, code="player_gone")
        require_open_to(match, player)
    if origin not in (Origin.PAIRING, Origin.TOURNAMENT):
        _require_a_pause(host)
    match.save(force_insert=True)
    names = dict(enumerate(terms.names))
    for number in {**players, **names}:
        user, name = players.get(number), names.get(number, "")
        Seat.objects.create(match=match, number=number, user=user, given_name=name)
    free = [number for number in range(terms.seats) if number not in players]
    for number, level in zip(reversed(free), reversed(terms.bots), strict=False):
        Seat.objects.create(match=match, number=number, bot_level=level)
    match.invited.add(*invited)
    return match


def fill(match: Match, seat: Seat) -> Scene:
    """Give a locked table's first free seat to a player or a bot. The last one begins play."""
    free = set(range(match.seat_count)) - {taken.number for taken in match.seated}
    if seat.user_id:
        player = User.objects.locked([seat.user_id]).get(seat.user_id)
        _admit(match, player, waits=len(free) > 1)
    else:
        _check_bot(match.game, seat.bot_level, all_even=match.seat_count == 2)
    seat.match, seat.number = match, min(free)
    seat.save()
    del match.seated
    return playing.start(match) if len(free) == 1 else publish(match)


def _admit(match: Match, player: User | None, *, waits: bool) -> None:
    """The player is locked, so a ban, a deletion and their other tabs come before or after."""
    if player is None or not player.is_active:
        raise NotAllowed(_("This account can no longer play."), code="account_closed")
    require_play(match.game, player)
    require_open_to(match, player)
    if match.rated and (reason := restrictions.on_rated_play(player)):
        raise NotAllowed(reason, code="barred_from_rated")
    require_room(player, waits=waits)


def require_open_to(match: Match, player: Visitor) -> None:
    """Where a bot account may not sit."""
    if not (isinstance(player, User) and player.is_bot):
        return
    require_casual(player, rated=match.rated)
    if match.closed_to_programs:
        raise NotAllowed(_("This tournament has not admitted bots."), code="closed_to_programs")
    if match.origin == Origin.PAIRING:
        require_person_to_pair(player)
    by_name = match.origin in (Origin.CHALLENGE, Origin.REMATCH)
    if (match.lowest_rating or match.highest_rating) and not by_name:
        raise NotAllowed(
            _("This table asks for a rating, and bots have none."), code="rating_needed"
        )


def require_casual(player: Visitor, *, rated: bool) -> None:
    if rated and isinstance(player, User) and player.is_bot:
        refusal = _("%(name)s is a program, and can play only casual matches.")
        raise NotAllowed(refusal % {"name": player}, code="closed_to_programs")


def require_person_to_pair(player: Visitor) -> None:
    if isinstance(player, User) and player.is_bot:
        raise NotAllowed(_("Quick pairing is for people only."), code="closed_to_programs")


def require_play(game: Game, player: Visitor) -> None:
    if game.slug in Policy.current().games_off:
        refusal = _("%(game)s is switched off on this site.") % {"game": game.title}
        raise NotAllowed(refusal, code="game_off")
    if isinstance(player, User) and (reason := restrictions.on_play(player)):
        raise NotAllowed(reason, code="barred")


def require_room(player: User, *, waits: bool = False) -> None:
    """`waits` is whether the new seat is at a table that is not yet full."""
    statuses = list(player.seats.filter(ended_at=None).values_list("match__status", flat=True))
    if waits and statuses.count(Status.WAITING) >= MAX_OPEN_TABLES:
        refusal = _("You already wait at %(limit)s tables. Cancel or leave one first.")
        raise TooMany(refusal % {"limit": MAX_OPEN_TABLES}, code="too_many_tables")
    if len(statuses) >= MAX_MATCHES_IN_PLAY:
        refusal = _("You already have %(limit)s unfinished matches. Finish one first.")
        raise TooMany(refusal % {"limit": MAX_MATCHES_IN_PLAY}, code="too_many_matches")


def _require_a_pause(host: User) -> None:
    opened = Match.objects.filter(made_within(timedelta(hours=1)), host=host)
    if opened.count() >= MAX_OPENED_AN_HOUR:
        refusal = _("You have opened %(limit)s tables within an hour. Try again later.")
        raise TooMany(refusal % {"limit": MAX_OPENED_AN_HOUR}, code="too_many_opened")
