"""What a game supplies so that bots can play it and its matches can be reviewed.

Like the rules, a mind is pure: no Django, no clock, and no chance but the `Random` it is given.
Its searches are budgeted in nodes, so an answer is the same on any machine and in any order.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic, Literal

from games.contract import MoveT, StateT, ViewT

LEVELS = (1, 2, 3, 4)
GRADES = (1, 2, 3)


@dataclass(frozen=True)
class Verdict(Generic[MoveT]):
    """What one move did for the player who made it."""

    exact: bool
    before: float
    after: float
    """The mover's chance of winning the mind's `stake`. Where exact, each is 0 or 1."""
    best: tuple[MoveT, ...]
    """Where exact, every move that keeps `before`. Otherwise the move that the mind prefers."""
    better: MoveT | None = None
    """Given only where the move was a mistake on what its player could know."""
    hindsight: bool = False
    """Whether `before`, `after` and `best` rest on cards that the player could not see."""


@dataclass(frozen=True)
class Puzzle(Generic[MoveT]):
    solutions: tuple[MoveT, ...]
    """The one winning move, in all the forms that differ only by symmetry."""
    grade: int
    """One of `GRADES`, from easy to hard."""


class Mind(ABC, Generic[StateT, MoveT, ViewT]):
    stake: ClassVar[Literal["round", "match"]]
    """What a verdict's chances are of."""
    sets_puzzles: ClassVar[bool] = False

    @abstractmethod
    def choose(self, view: ViewT, moves: Sequence[MoveT], level: int, random: Random) -> MoveT:
        """One of the viewer's legal moves."""

    @abstractmethod
    def judge(self, state: StateT, seat: int, move: MoveT) -> Verdict[MoveT]:
        """A legal move, from the state before it."""

    def puzzle(self, state: StateT) -> Puzzle[MoveT] | None:
        """Where it is proved that the seat to move has just one winning move, and others lose."""
        return None

    def puzzle_start(self, random: Random) -> StateT:
        """A state, dealt and with a seat to move, that is likely to be a puzzle."""
        raise NotImplementedError

    def sure_moves(self, state: StateT, seat: int, moves: Sequence[MoveT]) -> tuple[MoveT, ...]:
        """Those of the seat's legal moves that are proved to win on what it can know.

        A puzzle accepts just these. A game with secrets needs a proof of its own, and answers
        with none unless it can also answer at each later step.
        """
        verdict = self.judge(state, seat, moves[0])
        proved = verdict.exact and verdict.before == 1 and not verdict.hindsight
        return verdict.best if proved else ()

    def defence(self, state: StateT) -> MoveT | None:
        """The loser's move in a puzzle. None leaves it to the strongest bot."""
        return None


AnyMind = Mind[Any, Any, Any]
