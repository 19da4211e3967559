"""What players do in a match besides moving. The log has none of it, so their boards say it."""

from enum import StrEnum
from typing import NamedTuple

from boardgames.matches.models import Match
from boardgames.matches.signals import remark_made


class Deed(StrEnum):
    GAVE_TIME = "gave-time"
    OFFERED = "offered"
    AGREED = "agreed"
    DECLINED = "declined"
    WITHDREW = "withdrew"


class Remark(NamedTuple):
    deed: str
    by: int
    to: int | None = None
    """The seat that was given time."""
    seconds: int = 0


def gave_time(match: Match, giver: int, receiver: int, seconds: int) -> None:
    """Gifts in a row add up."""
    earlier = match.remarks.get(str(receiver))
    if earlier and tuple(earlier[:3]) == (Deed.GAVE_TIME, giver, receiver):
        seconds += Remark(*earlier).seconds
    _make(match, Remark(Deed.GAVE_TIME, giver, receiver, seconds))


def voted(match: Match, seat: int, *, agree: bool) -> None:
    """Call it before the vote on cancelling is counted."""
    votes = match.cancel_votes
    if agree and seat not in votes:
        _make(match, Remark(Deed.AGREED if votes else Deed.OFFERED, seat))
    elif votes and not agree:
        _make(match, Remark(Deed.WITHDREW if seat in votes else Deed.DECLINED, seat))


def moved(match: Match, seat: int) -> None:
    match.remarks.pop(str(seat), None)


def _make(match: Match, remark: Remark) -> None:
    match.remarks = {str(seat.number): list(remark) for seat in match.seated if seat.user_id}
    remark_made.send(Match, match=match, remark=remark)
