"""What a game may supply so that all of a position's moves are judged quickly.

Like a mind, an analyst is pure. Without one, `games.analysing` asks the mind about each move.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from games.contract import MoveT, StateT, ViewT


@dataclass(frozen=True)
class Mark:
    """What one move is worth to the player who makes it."""

    chance: float
    """Of winning the mind's `stake`. Where exact, it is 0 or 1."""
    exact: bool = False
    hindsight: bool = False
    """Whether it rests on cards that the player cannot see."""
    estimate: float | None = None
    """Beside hindsight, the chance on what the player can know."""
    length: int | None = None
    """How many moves are left, this one included, if the winner hurries and the loser holds out."""


Search = Callable[[], Mapping[MoveT, Mark]]


class Analyst(ABC, Generic[StateT, MoveT, ViewT]):
    instant: ClassVar[bool] = False
    """Whether its searches only look answers up, so that a page can run them itself."""

    @abstractmethod
    def plan(self, state: StateT, seat: int, moves: Sequence[MoveT]) -> Sequence[Search[MoveT]]:
        """Short searches that mark all the moves between them. Planning itself must be quick.

        Each may run in another process, and its marks replace those of earlier ones.
        """

    @abstractmethod
    def likeness(self, view: ViewT) -> Hashable | None:
        """What someone must copy from this view to get advice on it, leaving out such as the score.

        None where unrelated positions would often have the same.
        """


AnyAnalyst = Analyst[Any, Any, Any]


def in_parts(moves: Sequence[MoveT], size: int) -> list[Sequence[MoveT]]:
    return [moves[start : start + size] for start in range(0, len(moves), size)]
