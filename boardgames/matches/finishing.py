"""The one way in which a match ends."""

from collections.abc import Sequence

from django.utils import timezone

from boardgames.matches import sitetime, snapshots
from boardgames.matches.changing import locked, publish, require_in_play, seat_in_play
from boardgames.matches.models import Ending, Match, Result, Status, Visitor
from boardgames.matches.scene import Scene
from boardgames.matches.signals import match_finished
from games.position import Position


def resign(code: str, player: Visitor) -> Scene:
    with locked(code) as match:
        seat = seat_in_play(match, player)
        # Such a match is unrated, and nobody may pick their deals for free.
        seat.walked_away = not all(match.moves_made) and not match.has_bots
        finish(match, Ending.RESIGNED, leaver=seat.number)
        return publish(match)


def vote_to_cancel(code: str, player: Visitor, *, agree: bool) -> Scene:
    """When every person at the table agrees, there is no result. A no ends the vote."""
    with locked(code) as match:
        seat = seat_in_play(match, player)
        match.cancel_votes = sorted({*match.cancel_votes, seat.number}) if agree else []
        if all(other.number in match.cancel_votes for other in match.seated if other.user_id):
            finish(match, Ending.AGREED)
        return publish(match)


def stop(code: str) -> Scene:
    """End a match with no result, on the word of the site's staff."""
    with locked(code) as match:
        finish(match, Ending.STOPPED)
        return publish(match)


def finish(
    match: Match, ending: Ending, leaver: int | None = None, *, now: float | None = None
) -> None:
    """End a locked match. The caller publishes it."""
    require_in_play(match)
    position = snapshots.position_of(match)
    match.status, match.ending, match.leaver = Status.OVER, ending, leaver
    match.ended_at = timezone.now()
    match.to_move, match.cancel_votes = [], []
    match.clock = match.clock.halt(sitetime.now() if now is None else now, match.moves_made)
    decided = ending == Ending.RULES or (leaver is not None and ending != Ending.ABORTED)
    ranks = rank(position, leaver) if decided else None
    match.rated = match.rated and decided and all(match.moves_made)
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
