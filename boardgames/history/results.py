"""Wins, shared wins and losses, as any page counts and draws them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from boardgames.matches.outcome import Result

COUNTED = (Result.WIN, Result.SHARED, Result.LOSS)


@dataclass(frozen=True)
class Results:
    wins: int = 0
    shared: int = 0
    losses: int = 0

    @classmethod
    def of(cls, results: Iterable[str]) -> Self:
        return cls(*map(list(results).count, COUNTED))

    @property
    def matches(self) -> int:
        return self.wins + self.shared + self.losses

    @property
    def bar(self) -> list[tuple[str, str, str]]:
        """Each result's name, start and width, in hundredths."""
        parts = [
            ("win", 0, self.wins),
            ("shared", self.wins, self.shared),
            ("loss", self.wins + self.shared, self.losses),
        ]
        share = 100 / (self.matches or 1)
        return [(name, f"{start * share:.1f}", f"{n * share:.1f}") for name, start, n in parts]
