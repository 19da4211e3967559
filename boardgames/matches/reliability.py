"""How surely a player sees a match through."""

from dataclasses import dataclass

from boardgames.matches.models import Seat

RECENT_MATCHES = 50


@dataclass(frozen=True)
class Reliability:
    matches: int
    walked_away: int

    @property
    def percent(self) -> int | None:
        return 100 * (self.matches - self.walked_away) // self.matches if self.matches else None


def reliability_of(user_id: int) -> Reliability:
    finished = Seat.objects.filter(user=user_id, ended_at__isnull=False).order_by("-ended_at")
    marks = list(finished.values_list("walked_away", flat=True)[:RECENT_MATCHES])
    return Reliability(len(marks), sum(marks))
