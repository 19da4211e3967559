"""How surely a player sees a match through."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from boardgames.matches.models import Seat
from boardgames.matches.scene import Sitter

RECENT_MATCHES = 50


@dataclass(frozen=True)
class Reliability:
    matches: int
    walked_away: int

    @property
    def percent(self) -> int | None:
        return 100 * (self.matches - self.walked_away) // self.matches if self.matches else None


def leaving_counts(seats: Iterable[Seat | Sitter], *, from_position: bool) -> bool:
    """Whether a match tests its players: it is a whole one, between people on their own devices.

    If practice counted, a few quick matches would clear a name.
    """
    return not from_position and all(seat.user_id and not seat.is_bot_account for seat in seats)


def finished_seats(user_id: int) -> QuerySet[Seat]:
    """Those in matches for which `leaving_counts`, the latest first."""
    no_person = Seat.objects.filter(Q(user=None) | Q(user__is_bot=True), match=OuterRef("match"))
    seats = Seat.objects.filter(~Exists(no_person), user=user_id, ended_at__isnull=False)
    return seats.filter(match__start_position="").order_by("-ended_at", "-pk")


def reliability_of(user_id: int) -> Reliability:
    marks = list(finished_seats(user_id).values_list("walked_away", flat=True)[:RECENT_MATCHES])
    return Reliability(len(marks), sum(marks))
