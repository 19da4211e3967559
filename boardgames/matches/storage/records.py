"""A stored match as a record."""

from boardgames.matches.models import Match, Status
from games.position import Event, Position
from games.position_text import read_position
from games.record import Record


def record_of(match: Match) -> Record:
    """It holds every deal, so only that of a finished match may leave the server."""
    return Record(
        game=match.game,
        players=tuple(seat.name for seat in match.seated),
        options=match.options,
        first=match.first,
        events=tuple(Event(event.seat, event.text) for event in match.events.all()),
        extra=_facts(match) if match.status == Status.OVER else {},
        start_position=match.start_position or None,
    )


def start_of(match: Match) -> Position:
    """The position before its first event."""
    if match.start_position:
        return read_position(match.game, match.start_position)
    return Position.start(match.game.rules, match.seat_count, match.first, match.options)


def _facts(match: Match) -> dict[str, object]:
    outcome = match.outcome
    assert outcome and match.started_at and match.ended_at  # noqa: PT018
    levels = [seat.even_level for seat in match.seated if seat.even_level is not None]
    bots = [seat.number for seat in match.seated if seat.is_bot_account]
    return {
        "id": match.code,
        "started": match.started_at.isoformat(timespec="seconds"),
        "ended": match.ended_at.isoformat(timespec="seconds"),
        "pace": match.pace_text,
        "rated": outcome.was_rated,
        **({"even_level": levels[0]} if levels else {}),
        **outcome.to_json(),
        **({"bot_accounts": bots} if bots else {}),
    }
