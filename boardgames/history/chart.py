"""Lays out a rating's last steps as a line. Each match takes the same width."""

from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate, pairwise
from math import ceil
from operator import sub

from boardgames.ratings.models import Rating, points_of

MATCHES = 50
LEFT, RIGHT, TOP, BOTTOM = 36, 295, 8, 112
"""The plot's edges, as history/chart.html draws them."""
ROUND_TO = 20


@dataclass(frozen=True)
class Chart:
    times: list[datetime]
    values: list[int]
    """In time's order, from the rating before the first of the changes."""

    @property
    def changes(self) -> list[tuple[datetime, int, int]]:
        """Each one's time, size and outcome, the latest first."""
        steps = zip(self.times, pairwise(self.values), strict=True)
        return [(at, after - before, after) for at, (before, after) in steps][::-1]

    @property
    def trend(self) -> int:
        return self.values[-1] - self.values[0]

    @property
    def bounds(self) -> tuple[int, int]:
        low = min(self.values) // ROUND_TO * ROUND_TO
        return low, max(low + ROUND_TO, ceil(max(self.values) / ROUND_TO) * ROUND_TO)

    @property
    def gridlines(self) -> list[tuple[int, int]]:
        """Each one's rating and height."""
        low, high = self.bounds
        return [(high, TOP), ((low + high) // 2, (TOP + BOTTOM) // 2), (low, BOTTOM)]

    @property
    def line(self) -> str:
        low, high = self.bounds
        step, scale = (RIGHT - LEFT) / (len(self.values) - 1), (BOTTOM - TOP) / (high - low)
        return " ".join(
            f"{LEFT + number * step:.1f},{BOTTOM - (value - low) * scale:.1f}"
            for number, value in enumerate(self.values)
        )


def chart_of(rating: Rating) -> Chart | None:
    """Counted back from today's rating, as an annulled match moves every later point."""
    latest = list(rating.changes.order_by("-at", "-pk").values_list("at", "mu")[:MATCHES])
    if not latest:
        return None
    mus = accumulate((gain for _, gain in latest), sub, initial=rating.mu)
    return Chart([at for at, _ in latest][::-1], [points_of(mu) for mu in mus][::-1])
