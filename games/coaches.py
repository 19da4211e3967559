"""What a game supplies so that its reviews and hints say why. `games/coaching.py` asks it.

Like a mind, a coach is pure, and its searches are budgeted in nodes.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal

from games.contract import MoveT, Note, StateT, ViewT

Basis = Literal["proof", "hindsight", "estimate"]
"""Hindsight is a proof that uses cards which the player could not see."""


@dataclass(frozen=True)
class Case(Generic[MoveT]):
    """What is to be said against a move, or for it."""

    notes: tuple[Note, ...]
    line: tuple[tuple[int, MoveT], ...]
    """Seats and their moves, from the move itself to the round's end at most."""
    basis: Basis


class Coach(ABC, Generic[StateT, MoveT, ViewT]):
    @abstractmethod
    def compare(
        self, state: StateT, seat: int, played: MoveT, better: MoveT
    ) -> tuple[Case[MoveT], Case[MoveT]]:
        """The case against one legal move, and the case for another."""

    @abstractmethod
    def depth(self, state: StateT, seat: int, played: MoveT) -> int:
        """How many moves, this one included, until a person would see what it cost."""

    @abstractmethod
    def reason_for(self, view: ViewT, move: MoveT) -> tuple[Note, ...]:
        """What is good about one of the viewer's legal moves."""


class Reasons(ABC):
    """A coach's notes in the active language."""

    @abstractmethod
    def say(self, note: Note, names: Sequence[str], viewer: int | None) -> str:
        """One sentence, which calls the viewer's seat "you"."""


AnyCoach = Coach[Any, Any, Any]
