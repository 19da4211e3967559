"""Accuracy over time, and the answer to "Am I getting better?"."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import pairwise
from math import ceil
from typing import Literal, Self

from boardgames.insights.models import Summary
from boardgames.insights.rates import FEWEST, Rate
from boardgames.insights.window import Played
from boardgames.reviews.accuracy import Accuracy

_FEWEST_IN_A_POINT = 5
_MOST_POINTS = 10
_REGULAR = 4
"""Opponents who were met less often than this are taken together."""


@dataclass(frozen=True)
class Reviewed:
    ended_at: datetime
    opponents: frozenset[str]
    summary: Summary


@dataclass(frozen=True)
class Spell:
    """Matches in a row, the oldest first."""

    played: tuple[Reviewed, ...]

    @cached_property
    def rate(self) -> Rate:
        summaries = (one.summary for one in self.played)
        return Rate.of((one.decisions - one.mistakes, one.decisions) for one in summaries)

    @property
    def accuracy(self) -> Accuracy:
        return Accuracy(self.rate.tries, self.rate.tries - self.rate.hits)

    @property
    def since(self) -> datetime:
        return self.played[0].ended_at

    @property
    def until(self) -> datetime:
        return self.played[-1].ended_at


class Trend(Spell):
    @classmethod
    def of(cls, matches: Sequence[Played]) -> Self:
        return cls(
            tuple(
                Reviewed(one.ended_at, frozenset(one.against), one.summary)
                for one in matches
                if one.summary and one.summary.decisions
            )
        )

    @cached_property
    def earlier(self) -> Spell:
        return Spell(self.played[: len(self.played) // 2])

    @cached_property
    def later(self) -> Spell:
        return Spell(self.played[len(self.played) // 2 :])

    @property
    def needed(self) -> int:
        """How many more matches a verdict takes."""
        return max(0, 2 * FEWEST - len(self.played))

    @cached_property
    def verdict(self) -> Literal["unknown", "better", "worse", "level", "explained"]:
        """`explained` is a clear gap that is no longer clear when like is compared with like."""
        if self.needed:
            return "unknown"
        if not (way := _direction(self.earlier.rate, self.later.rate)):
            return "level"
        evened, half = _evened(self.played), len(self.earlier.played)
        if way != _direction(Rate.of(evened[:half]), Rate.of(evened[half:])):
            return "explained"
        return "better" if way > 0 else "worse"

    @cached_property
    def points(self) -> list[Spell]:
        """As even in size as can be. There are none, or at least two."""
        count = min(_MOST_POINTS, len(self.played) // _FEWEST_IN_A_POINT)
        if self.rate.needed:
            return []
        cuts = [ceil(len(self.played) * number / count) for number in range(count + 1)]
        return [Spell(self.played[start:end]) for start, end in pairwise(cuts)]


def _direction(earlier: Rate, later: Rate) -> int:
    return later.clearly_above(earlier) - earlier.clearly_above(later)


def _evened(played: Sequence[Reviewed]) -> list[tuple[int, int]]:
    """Each match's sound choices and all its choices, had they been of the usual difficulty.

    That depends on the opponent and on the third of the round. At Soluna, the bot of level 2 is
    twice as accurate against level 1 as against level 3.
    """
    met = Counter(one.opponents for one in played)
    kinds = [
        [(one.opponents if met[one.opponents] >= _REGULAR else None, third) for third in range(3)]
        for one in played
    ]
    missed, faced = Counter[object](), Counter[object]()
    for one, own in zip(played, kinds, strict=True):
        for kind, (mistakes, decisions) in zip(own, one.summary.thirds, strict=True):
            missed[kind] += mistakes
            faced[kind] += decisions
    usual = missed.total() / (faced.total() or 1)
    counts = []
    for one, own in zip(played, kinds, strict=True):
        allowed = sum(
            (missed[kind] / faced[kind] - usual) * decisions
            for kind, (_, decisions) in zip(own, one.summary.thirds, strict=True)
            if decisions
        )
        total = one.summary.decisions
        counts.append((total - min(max(0, round(one.summary.mistakes - allowed)), total), total))
    return counts
