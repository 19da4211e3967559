"""What a match's clock does as it is played."""

from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.matches import clock, finishing, remarks
from boardgames.matches.changing import locked, publish
from boardgames.matches.models import Holiday, Match, Seat, Visitor
from boardgames.matches.pace import DAY, Speed
from boardgames.matches.scene import Scene
from boardgames.matches.storage import sitetime
from boardgames.schedule import jobs
from boardgames.web.refusals import Invalid, NotAllowed
from boardgames.web.transactions import retrying

GIFTS = {Speed.LIVE: 15, Speed.DAYS: DAY}
MOST_TIME = {Speed.LIVE: 4 * 60 * 60, Speed.DAYS: 30 * DAY}


def stop_clock(match: Match, mover: int, moved_at: float) -> float | None:
    """Returns what a live clock showed, before its increment."""
    running, pace, first_move = match.clock, match.pace, match.moves_made[mover] == 1
    match.clock = running.stop(mover, moved_at, pace, first_move=first_move)
    if not pace.bank:
        return None
    return running.left[mover] if first_move else running.showing(mover, moved_at)


def run_clocks(match: Match, now: float, *, new_round: bool) -> None:
    """Run the clocks of the people who are to move. A bot has none, as it waits on the site."""
    pace, running = match.pace, match.clock
    people = [number for number in match.to_move if not match.seated[number].bot_level]
    by_link = match.by_invitation and not match.listed
    window = clock.FIRST_MOVE_BY_LINK if by_link else clock.FIRST_MOVE
    first_moves = {seat: window for seat in people if pace.bank and not match.moves_made[seat]}
    match.clock = running.run(people, now + (clock.BETWEEN_ROUNDS if new_round else 0), first_moves)
    for number in people if match.paused_until else ():
        if running.deadlines[number] is None:
            match.clock = match.clock.put_off(number, holiday_left(match, number))


def holiday_left(match: Match | Scene, seat: int) -> float:
    """In seconds. A running clock's deadline holds that much beyond its player's own time."""
    until: float = match.paused_until.get(str(seat), 0)
    return max(0.0, until - timezone.now().timestamp())


def note_holiday(match: Match, seat: Seat) -> None:
    """Bring a locked match's clock into line with its player's holiday. Safe to repeat."""
    if match.pace.bank or not match.may_pause or seat.user_id is None:
        return
    holiday = Holiday.objects.going_on().filter(user=seat.user_id).first()
    key, allowed = str(seat.number), holiday_left(match, seat.number)
    until = holiday.ends_at.timestamp() if holiday else None
    if match.paused_until.get(key) == until or not (holiday or allowed):
        return
    others = {other: end for other, end in match.paused_until.items() if other != key}
    match.paused_until = others | {key: until} if holiday else others
    match.clock = match.clock.put_off(seat.number, holiday_left(match, seat.number) - allowed)


def drop_flags() -> None:
    """End each match whose time is up. The lock makes it happen once, whoever else is at it."""
    overdue = Match.objects.filter(flag_at__lt=sitetime.of_last_beat()).order_by("-flag_at")
    for code in overdue.values_list("code", flat=True)[:100]:
        with jobs.isolated(f"Ending the match {code} on time"), locked(code) as match:
            finishing.end_if_overdue(match, sitetime.of_last_beat())


@retrying
def give_time(code: str, player: Visitor, receiver: str) -> Scene:
    """`receiver` is a seat's number. With one opponent it may be left empty."""
    with finishing.in_time(code, player) as (match, giver):
        if not match.may_give_time:
            raise NotAllowed(_("Nobody can give time in this match."), code="no_giving_time")
        speed = match.pace.speed
        if speed not in GIFTS:
            raise Invalid(_("This match has no clock."), code="no_clock")
        others = [seat.number for seat in match.seated if seat != giver]
        chosen = [number for number in others if receiver.strip() in ("", str(number))]
        if len(chosen) != 1:
            raise Invalid(
                _("Choose the opponent to whom you give time."), code="no_opponent_chosen"
            )
        if match.clock.left[chosen[0]] + GIFTS[speed] > MOST_TIME[speed]:
            raise Invalid(_("That clock already has the most time allowed."), code="clock_full")
        match.clock = match.clock.add(chosen[0], GIFTS[speed])
        remarks.gave_time(match, giver.number, chosen[0], GIFTS[speed])
        return publish(match)
