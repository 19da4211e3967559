"""Lays out a rating's last steps as a line. Each match takes the same width."""

from dataclasses import dataclass
from math import ceil

from boardgames.ratings.models import Change, Rating

MATCHES = 50
LEFT, RIGHT, TOP, BOTTOM = 36, 295, 8, 112
"""The plot's edges, as history/chart.html draws them."""
ROUND_TO = 20


@dataclass(frozen=True)
class Chart:
    changes: list[Change]
    """The latest first."""
    values: list[int]
    """In time's order, from the rating before the first of the changes."""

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
    latest = rating.changes.select_related("seat").order_by("-at")
    changes = list(
        latest.only("rating", "at", "points_after", "seat__rating", "seat__rating_change")[:MATCHES]
    )
    if not changes:
        return None
    values = [change.points_after for change in reversed(changes)]
    return Chart(changes, [values[0] - (changes[-1].seat.rating_change or 0), *values])
