"""A match of Tea Time at one moment."""

from dataclasses import dataclass
from functools import cached_property

from games.teatime.cards import EMPTY, Collection, score
from games.teatime.grid import LAYOUTS, LONGEST_LINE, Layout


@dataclass(frozen=True)
class Take:
    """A move that was played."""

    seat: int
    cells: tuple[int, ...]
    cards: str
    collided: str
    """The character of each pair that was discarded."""


@dataclass(frozen=True)
class RoundEnd:
    round: int
    alice: int
    scores: tuple[int, ...]
    gains: tuple[int, ...]
    """How each score changed from the round's deal to its end."""
    last: Take


@dataclass(frozen=True)
class State:
    """It holds how many cards are still to come, never their order, so none of it is secret."""

    grid: str
    """A letter for each cell, in reading order."""
    collections: tuple[Collection, ...]
    to_come: tuple[int, ...]
    mover: int
    round: int = 0
    turns: int = 0
    """How many turns have been played in this round."""
    alice: int | None = None
    """The seat that holds her."""
    dealt_scores: tuple[int, ...] = ()
    last: Take | None = None
    """The latest move of this round."""
    previous: RoundEnd | None = None

    @property
    def seats(self) -> int:
        return len(self.collections)

    @property
    def layout(self) -> Layout:
        return LAYOUTS[self.seats]

    @property
    def cleared(self) -> bool:
        return not self.grid.strip(EMPTY)

    @property
    def over(self) -> bool:
        return self.cleared and self.round == self.layout.rounds

    @property
    def most_cards(self) -> int:
        """How many cards this turn may take."""
        return min(self.turns + 1, LONGEST_LINE)

    @cached_property
    def scores(self) -> tuple[int, ...]:
        return tuple(score(held, seat == self.alice) for seat, held in enumerate(self.collections))

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        scores = self.scores
        best = tuple(seat for seat, total in enumerate(scores) if total == max(scores))
        return tuple(seat for seat in best if seat == self.alice) or best

    def has_moved(self, seat: int) -> bool:
        """Whether the seat has had a turn in the round that is being played."""
        opener = self.mover - self.turns
        return self.turns > (seat - opener) % self.seats


@dataclass(frozen=True)
class View:
    """Every seat, and every spectator (None), sees the whole table."""

    table: State
    viewer: int | None
    finished: bool = False
    """The match has ended, perhaps before the last round did."""
