"""Lays out accuracy over time. Numbers are written here, or a locale would give them commas."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor

from boardgames.insights.trend import Spell

_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 288, 16, 136
"""The plot's edges, as insights/accuracy.html draws them."""
_STEP = 10
_LEAST_SPAN = 40
"""In points of a hundred. A narrower scale would make a wobble look like a leap."""


@dataclass(frozen=True)
class Chart:
    points: Sequence[Spell]

    @cached_property
    def bounds(self) -> tuple[int, int]:
        lows, highs = zip(*(point.rate.likely_range for point in self.points), strict=True)
        high = min(100, max(_LEAST_SPAN, ceil(100 * max(highs) / _STEP) * _STEP))
        low = min(floor(100 * min(lows) / _STEP) * _STEP, high - _LEAST_SPAN)
        return max(0, low), high

    @property
    def gridlines(self) -> list[tuple[int, int]]:
        """Each one's percentage and height."""
        low, high = self.bounds
        return [(high, _TOP), ((low + high) // 2, (_TOP + _BOTTOM) // 2), (low, _BOTTOM)]

    @cached_property
    def dots(self) -> list[tuple[str, str]]:
        return self._placed(point.rate.share for point in self.points)

    @property
    def line(self) -> str:
        return _joined(self.dots)

    @property
    def band(self) -> str:
        lows, highs = zip(*(point.rate.likely_range for point in self.points), strict=True)
        return _joined([*self._placed(highs), *reversed(self._placed(lows))])

    def _placed(self, shares: Iterable[float]) -> list[tuple[str, str]]:
        low, high = self.bounds
        step, scale = (_RIGHT - _LEFT) / (len(self.points) - 1), (_BOTTOM - _TOP) / (high - low)
        return [
            (f"{_LEFT + number * step:.1f}", f"{_BOTTOM - (100 * share - low) * scale:.1f}")
            for number, share in enumerate(shares)
        ]


def _joined(places: Iterable[tuple[str, str]]) -> str:
    return " ".join(map(",".join, places))
