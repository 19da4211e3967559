"""Accuracy over time, and the answer to "Am I getting better?"."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import pairwise
from math import ceil
from typing import Literal, Self

from boardgames.insights.rates import FEWEST, Rate
from boardgames.insights.window import Played
from boardgames.reviews.accuracy import Accuracy

_FEWEST_IN_A_POINT = 5
_MOST_POINTS = 10


@dataclass(frozen=True)
class Spell:
    """Matches in a row, the oldest first: when each ended, and how well it was played."""

    played: tuple[tuple[datetime, Accuracy], ...]

    @cached_property
    def rate(self) -> Rate:
        return Rate.of((each.sound, each.decisions) for _, each in self.played)

    @property
    def accuracy(self) -> Accuracy:
        return Accuracy(self.rate.tries, self.rate.tries - self.rate.hits)

    @property
    def since(self) -> datetime:
        return self.played[0][0]

    @property
    def until(self) -> datetime:
        return self.played[-1][0]


class Trend(Spell):
    @classmethod
    def of(cls, matches: Sequence[Played]) -> Self:
        return cls(
            tuple(
                (one.ended_at, Accuracy(one.summary.decisions, one.summary.mistakes))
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
    def verdict(self) -> Literal["unknown", "better", "worse", "level"]:
        if self.needed:
            return "unknown"
        if self.later.rate.clearly_above(self.earlier.rate):
            return "better"
        return "worse" if self.earlier.rate.clearly_above(self.later.rate) else "level"

    @cached_property
    def points(self) -> list[Spell]:
        """As even in size as can be. There are none, or at least two."""
        count = min(_MOST_POINTS, len(self.played) // _FEWEST_IN_A_POINT)
        if self.rate.needed:
            return []
        cuts = [ceil(len(self.played) * number / count) for number in range(count + 1)]
        return [Spell(self.played[start:end]) for start, end in pairwise(cuts)]
