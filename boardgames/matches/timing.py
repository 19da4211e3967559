"""What a match's clock does as it is played, and what happens when it runs out."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.matches import clock, finishing, presence, sitetime
from boardgames.matches.changing import locked, publish, seat_in_play
from boardgames.matches.models import Ending, Match, Seat, Status, Visitor
from boardgames.matches.pace import DAY, Speed
from boardgames.matches.refusals import Invalid
from boardgames.matches.scene import Scene

GIFTS = {Speed.LIVE: 15, Speed.DAYS: DAY}
MOST_TIME = {Speed.LIVE: 4 * 60 * 60, Speed.DAYS: 30 * DAY}
STILL_THERE = timedelta(seconds=20)
"""A player who was connected this lately ran out of time, and did not walk away."""


def hand_over(match: Match, now: float, mover: int | None, *, new_round: bool = False) -> None:
    """Stop the mover's clock, and run those of the people who are now to move."""
    pace, running = match.pace, match.clock
    if mover is not None:
        running = running.stop(mover, now, pace, first_move=match.moves_made[mover] == 1)
    people = [seat.number for seat in match.seated if seat.user_id and seat.number in match.to_move]
    window = clock.FIRST_MOVE if match.listed else clock.FIRST_MOVE_BY_LINK
    first_moves = {seat: window for seat in people if pace.bank and not match.moves_made[seat]}
    match.clock = running.run(people, now + (clock.BETWEEN_ROUNDS if new_round else 0), first_moves)


def end_if_overdue(match: Match, now: float) -> bool:
    """Finish and publish a locked match whose flag has fallen."""
    if match.status != Status.PLAYING or not (overdue := match.clock.overdue(now)):
        return False
    seats = [match.seated[number] for number in overdue]
    for seat in seats:
        seat.walked_away = not match.has_bots and _walked_away(match, seat)
    if not all(match.moves_made[seat.number] for seat in seats):
        ending = Ending.ABORTED
    else:
        ending = Ending.ABANDONED if match.pace.speed == Speed.UNTIMED else Ending.TIME
    finishing.finish(match, ending, leaver=overdue[0] if len(overdue) == 1 else None, now=now)
    publish(match, now=now)
    return True


def _walked_away(match: Match, seat: Seat) -> bool:
    assert seat.user_id is not None
    assert match.started_at is not None
    if match.pace.speed != Speed.LIVE:
        return True
    if match.moves_made[seat.number]:
        return not presence.was_at(match.code, seat.user_id, timezone.now() - STILL_THERE)
    if seat.user_id == match.host_id and not match.listed:
        # A host who was off sending the link never saw the deal.
        return presence.was_at(match.code, seat.user_id, match.started_at)
    return True


def drop_flags() -> None:
    """End each match whose time is up. The lock makes it happen once, whoever else is at it."""
    now = sitetime.of_last_beat()
    for code in Match.objects.filter(flag_at__lt=now).values_list("code", flat=True)[:100]:
        with locked(code) as match:
            end_if_overdue(match, sitetime.of_last_beat())


def give_time(code: str, player: Visitor, receiver: str) -> Scene:
    """`receiver` is a seat's number. With one opponent it may be left empty."""
    with locked(code) as match:
        giver = seat_in_play(match, player)
        speed = match.pace.speed
        if speed not in GIFTS:
            raise Invalid(_("This match has no clock."))
        others = [seat.number for seat in match.seated if seat != giver]
        chosen = [number for number in others if receiver.strip() in ("", str(number))]
        if len(chosen) != 1:
            raise Invalid(_("Choose the opponent to whom you give time."))
        if match.clock.left[chosen[0]] + GIFTS[speed] > MOST_TIME[speed]:
            raise Invalid(_("That clock already holds as much time as it can."))
        match.clock = match.clock.add(chosen[0], GIFTS[speed])
        return publish(match)
