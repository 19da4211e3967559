"""The one way in which a match ends, and what leads to it besides the rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.matches import filing, presence, remarks
from boardgames.matches.changing import locked, publish, require_in_play, seat_in_play
from boardgames.matches.models import Match, Player, Seat, Status, Visitor
from boardgames.matches.outcome import Ending
from boardgames.matches.pace import Speed
from boardgames.matches.reliability import leaving_counts
from boardgames.matches.scene import Scene
from boardgames.matches.storage import arrivals, sitetime, snapshots, statements
from boardgames.web.refusals import NotAllowed, Outdated
from boardgames.web.transactions import retrying
from games.conclusion import rank

STILL_THERE = timedelta(seconds=20)
"""A player who was connected this lately ran out of time, and did not walk away."""


@contextmanager
def in_time(
    code: str, player: Player, arrived: datetime | None = None
) -> Iterator[tuple[Match, Seat]]:
    """The locked match and the player's seat in it, unless a flag fell before they asked."""
    arrived = arrived or timezone.now()
    with locked(code) as match:
        seat = seat_in_play(match, player)
        now = sitetime.at(arrived)
        # An earlier request that still waits holds the flag up, but for itself alone.
        if not end_if_overdue(match, now) and seat.number not in match.clock.overdue(now):
            yield match, seat
            return
    # Raised outside the transaction, which may have stored the ending.
    raise Outdated(_("Time ran out before that arrived."), code="out_of_time")


@retrying
def resign(code: str, player: Visitor) -> Scene:
    with in_time(code, player) as (match, seat):
        # Such a match is unrated, and nobody may pick their deals for free.
        counts = leaving_counts(match.seated, from_position=match.from_position)
        seat.walked_away = counts and not all(match.moves_made)
        finish(match, Ending.RESIGNED, leaver=seat.number)
        return publish(match)


@retrying
def vote_to_cancel(code: str, player: Visitor, *, agree: bool) -> Scene:
    """When every person at the table agrees, there is no result. A no ends the vote."""
    with in_time(code, player) as (match, seat):
        if not match.may_cancel:
            raise NotAllowed(_("This match cannot be cancelled."), code="no_cancelling")
        remarks.voted(match, seat.number, agree=agree)
        match.cancel_votes = sorted({*match.cancel_votes, seat.number}) if agree else []
        voters = [seat] if match.one_device else [one for one in match.seated if one.user_id]
        if all(voter.number in match.cancel_votes for voter in voters):
            finish(match, Ending.AGREED)
        return publish(match)


@retrying
def forfeit(code: str, player: Visitor) -> Scene:
    """End the match of someone who can no longer play, as if they had resigned."""
    with locked(code) as match:
        if (seat := match.seat_of(player)) is None:
            raise NotAllowed(_("You have no seat at this table."), code="no_seat")
        require_in_play(match)
        if end_if_overdue(match, sitetime.now()):
            return Scene.of(match)
        finish(match, Ending.FORFEITED, leaver=seat.number)
        return publish(match)


@retrying
def stop(code: str) -> Scene:
    """End a match with no result, on the word of the site's staff."""
    with locked(code) as match:
        finish(match, Ending.STOPPED)
        return publish(match)


def end_if_overdue(match: Match, now: float) -> bool:
    """Finish and publish a locked match whose flag has fallen."""
    if match.status != Status.PLAYING or not (overdue := match.clock.overdue(now)):
        return False
    if match.flag_at and arrivals.any_by(match.code, match.flag_at):
        return False
    seats = [match.seated[number] for number in overdue]
    counts = leaving_counts(match.seated, from_position=match.from_position)
    for seat in seats:
        seat.walked_away = counts and _walked_away(match, seat)
    if not all(match.moves_made[seat.number] for seat in seats):
        ending = Ending.ABORTED
    else:
        ending = Ending.ABANDONED if match.pace.speed == Speed.UNTIMED else Ending.TIME
    finish(match, ending, leaver=overdue[0] if len(overdue) == 1 else None, now=now)
    publish(match, now=now)
    return True


def _walked_away(match: Match, seat: Seat) -> bool:
    assert seat.user_id is not None
    live = match.pace.speed == Speed.LIVE
    there = live and presence.was_at(match.code, seat.user_id, timezone.now() - STILL_THERE)
    if match.moves_made[seat.number]:
        return not there
    # Nobody is penalised for a match that the site never showed them.
    return seat.shown or there


def finish(
    match: Match, ending: Ending, leaver: int | None = None, *, now: float | None = None
) -> None:
    """End a locked match. The caller publishes it."""
    require_in_play(match)
    match.status, match.ending, match.leaver = Status.OVER, ending, leaver
    match.ended_at = timezone.now()
    match.to_move, match.cancel_votes = [], []
    match.clock = match.clock.halt(sitetime.now() if now is None else now, match.moves_made)
    match.rated = match.rated and match.outcome is not None and match.outcome.rated
    place_seats(match)
    filing.after_ending(match)


def place_seats(match: Match) -> None:
    position, outcome = snapshots.position_of(match), match.outcome
    assert outcome is not None
    outcome = outcome.placed(rank(position, match.leaver))
    for seat in match.seated:
        seat.score = position.scores[seat.number]
        seat.rank, seat.result = outcome.ranks[seat.number], outcome.result_of(seat.number)
        seat.ended_at = match.ended_at
    placing = ["score", "rank", "result", "ended_at", "walked_away"]
    statements.update(match.seated, placing)
    for seat in match.seated:
        seat.note_written(placing)
