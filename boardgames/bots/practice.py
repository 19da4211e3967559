"""What a person may do who has only bots to play: take back, ask for a hint, and try again."""

from dataclasses import replace

from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.bots.thinking import think_for
from boardgames.matches import finishing, playing, starting
from boardgames.matches.changing import publish, require_version
from boardgames.matches.models import Match, Origin, Status, Visitor
from boardgames.matches.scene import Scene, version_of
from boardgames.matches.starting import Terms
from boardgames.matches.storage.records import record_of
from boardgames.web.refusals import Invalid, NotAllowed, Outdated
from boardgames.web.transactions import retrying
from games.minds import LEVELS
from games.record import Record


@retrying
def ask_for_hint(code: str, player: Visitor) -> Scene:
    with finishing.in_time(code, player) as (match, seat):
        _require_practice(match)
        if match.one_device:
            raise NotAllowed(_("A match on one device has no hints."), code="no_hints")
        if seat.number not in match.to_move:
            raise Outdated(_("It is not your turn."), code="not_your_turn")
        version = version_of(match, seat.number)
        if version not in match.hints:
            match.hints, match.hint_reason = {version: ""}, ""
            think_for(match, [seat.number])
        return publish(match)


@retrying
def take_back(code: str, player: Visitor, version: str = "") -> Scene:
    """Undo the player's last move and all that followed. A `version` guards against a repeat."""
    with finishing.in_time(code, player) as (match, seat):
        _require_practice(match)
        if version:
            require_version(match, seat, version)
        theirs = range(match.seat_count) if match.one_device else [seat.number]
        last = match.events.filter(seat__in=theirs).last()
        if last is None or not any(match.moves_made[number] for number in theirs):
            raise Outdated(_("You have no move to take back."), code="nothing_to_take_back")
        return playing.rewind(match, last.number - 1)


def _require_practice(match: Match) -> None:
    if not match.is_practice:
        raise NotAllowed(
            _("Hints and takebacks are only for one person playing against bots."),
            code="not_practice",
        )


def opening_of(original: Match, events: int) -> Record:
    """A finished match's first events, if play can go on after them."""
    if original.status != Status.OVER:
        raise Outdated(_("You can try a position again once the match is over."), code="not_over")
    if not original.game.mind:
        raise NotAllowed(_("A bot cannot sit at this table."), code="no_bots")
    record = record_of(original)
    opening = replace(record, events=record.events[:events])
    if not 0 <= events <= len(record.events) or not opening.end().to_move:
        raise Invalid(_("Choose a position in which someone is to move."), code="no_move_there")
    return opening


def level_for(original: Match) -> int:
    """Of its strongest bot, or the nearest to it. After a match between people, the highest."""
    levels = [
        seat.bot_level if seat.even_level is None else max(round(seat.even_level), LEVELS[0])
        for seat in original.seated
        if seat.bot_level
    ]
    return max(levels, default=LEVELS[-1])


def try_again(opening: Record, player: User, level: int, seat: int | None = None) -> Match:
    """Play on against bots, by default as the first seat that is to move."""
    seats = len(opening.players)
    seat = opening.end().to_move[0] if seat is None else seat
    if not 0 <= seat < seats:
        raise Invalid(_("This match has no such seat."), code="no_such_seat")
    terms = Terms(seats, opening.options, listed=False, bots=(level,) * (seats - 1))
    return starting.start(
        opening.game, {seat: player}, terms, origin=Origin.POSITION, opening=opening
    )
