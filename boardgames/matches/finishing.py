"""The one way in which a match ends."""

from collections.abc import Sequence

from django.utils import timezone

from boardgames.matches import snapshots
from boardgames.matches.changing import locked, publish, require_in_play, seat_in_play
from boardgames.matches.models import Ending, Match, Result, Status, Visitor
from boardgames.matches.scene import Scene
from boardgames.matches.signals import match_finished
from games.position import Position

WITHOUT_RESULT = {Ending.STOPPED}


def resign(code: str, player: Visitor) -> Scene:
    with locked(code) as match:
        finish(match, Ending.RESIGNED, leaver=seat_in_play(match, player).number)
        return publish(match)


def stop(code: str) -> Scene:
    """End a match with no result, on the word of the site's staff."""
    with locked(code) as match:
        finish(match, Ending.STOPPED)
        return publish(match)


def finish(match: Match, ending: Ending, leaver: int | None = None) -> None:
    """End a locked match. The caller publishes it."""
    require_in_play(match)
    position = snapshots.position_of(match)
    match.status, match.ending, match.leaver = Status.OVER, ending, leaver
    match.ended_at = timezone.now()
    match.to_move = []
    ranks = None if ending in WITHOUT_RESULT else rank(position, leaver)
    for seat in match.seated:
        seat.score = position.scores[seat.number]
        seat.rank = ranks[seat.number] if ranks else None
        seat.result = _result(ranks, seat.number)
        seat.ended_at = match.ended_at
        seat.save()
    match_finished.send(Match, match=match)


def rank(position: Position, leaver: int | None) -> list[int]:
    """Each seat's place: winners first, a leaver last, and the others by their scores."""
    merits = [
        (seat != leaver, seat in position.winners, score)
        for seat, score in enumerate(position.scores)
    ]
    return [1 + sum(other > merit for other in merits) for merit in merits]


def _result(ranks: Sequence[int] | None, seat: int) -> Result:
    if ranks is None:
        return Result.NONE
    if ranks[seat] > 1:
        return Result.LOSS
    return Result.WIN if ranks.count(1) == 1 else Result.SHARED
