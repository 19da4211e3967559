"""How surely a player sees a match through."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from boardgames.matches.models import Seat

RECENT_MATCHES = 50


@dataclass(frozen=True)
class Reliability:
    matches: int
    walked_away: int

    @property
    def percent(self) -> int | None:
        return 100 * (self.matches - self.walked_away) // self.matches if self.matches else None


def finished_seats(user_id: int) -> QuerySet[Seat]:
    """The latest first. Matches with bots are left out, or a few quick ones would clear a name."""
    any_kind = Q(bot_level__isnull=False) | Q(user__is_bot=True)
    bots = Seat.objects.filter(any_kind, match=OuterRef("match"))
    seats = Seat.objects.filter(~Exists(bots), user=user_id, ended_at__isnull=False)
    return seats.filter(given_name="", match__start_position="").order_by("-ended_at", "-pk")


def reliability_of(user_id: int) -> Reliability:
    marks = list(finished_seats(user_id).values_list("walked_away", flat=True)[:RECENT_MATCHES])
    return Reliability(len(marks), sum(marks))
