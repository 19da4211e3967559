"""A share that is counted over several matches, and whether two differ by more than chance."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import Self

from games.intervals import wilson

FEWEST = 10
"""No percentage rests on fewer matches."""
_CLEAR = 2.1
"""Standard errors. Chance gives a gap this wide one time in twenty, between ten matches and ten."""


@dataclass(frozen=True)
class Rate:
    counts: tuple[tuple[int, int], ...]
    """Each match's hits and tries."""

    @classmethod
    def of(cls, counts: Iterable[tuple[int, int]]) -> Self:
        return cls(tuple((hits, tries) for hits, tries in counts if tries))

    @cached_property
    def hits(self) -> int:
        return sum(hits for hits, _ in self.counts)

    @cached_property
    def tries(self) -> int:
        return sum(tries for _, tries in self.counts)

    @property
    def matches(self) -> int:
        return len(self.counts)

    @property
    def needed(self) -> int:
        """How many more matches it takes to say anything."""
        return max(0, FEWEST - self.matches)

    @property
    def share(self) -> float:
        return self.hits / self.tries

    @property
    def percent(self) -> int:
        """0 is never, and 100 always."""
        rounded = round(100 * self.hits / self.tries)
        return min(max(rounded, int(self.hits > 0)), 100 - (self.hits < self.tries))

    @property
    def likely_range(self) -> tuple[float, float]:
        return wilson(self.hits, self.tries, _CLEAR)

    def clearly_above(self, other: "Rate") -> bool:
        if self.needed or other.needed or self.percent <= other.percent:
            return False
        pooled = (self.hits + other.hits) / (self.tries + other.tries)
        by_tries = pooled * (1 - pooled) * (1 / self.tries + 1 / other.tries)
        # One bad evening spoils many moves at once, so tries are not independent.
        by_matches = self._variance() + other._variance()
        return self.share - other.share > _CLEAR * sqrt(max(by_tries, by_matches))

    def _variance(self) -> float:
        spread = sum((hits - self.share * tries) ** 2 for hits, tries in self.counts)
        return spread * self.matches / (self.matches - 1) / self.tries**2
