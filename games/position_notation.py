"""What a game supplies so that a position can be written on one line, and set up from it."""

from abc import ABC, abstractmethod
from typing import Any, Generic

from games.contract import Options, StateT


class PositionNotation(ABC, Generic[StateT]):
    @abstractmethod
    def write(self, state: StateT) -> str:
        """All that decides the rest of the match: options, scores, hands and whose turn it is."""

    @abstractmethod
    def read(self, text: str) -> StateT:
        """Raise `Unreadable`, or `Illegal` for a position that is impossible."""

    def options(self, state: StateT) -> Options:
        """The value of each option that the state remembers."""
        return {}


AnyPositionNotation = PositionNotation[Any]
