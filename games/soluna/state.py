"""Soluna's pieces, moves and positions."""

from dataclasses import dataclass
from enum import StrEnum

PLACES = "abcdefghijkl"
SYMBOLS = "SMTC"
"""Sun, moon, stars and comet."""

Stack = str
"""The symbol that each disc shows, from the bottom up. An empty place has none."""
Stacks = tuple[Stack, ...]


@dataclass(frozen=True)
class Lift:
    """Lift the stack at one place onto the stack at another."""

    source: int
    target: int


class Opening(StrEnum):
    """What the loser may say of the new throw, where the loser chooses."""

    START = "start"
    DEFER = "defer"


Move = Lift | Opening


@dataclass(frozen=True)
class LastLift:
    source: int
    target: int
    height: int
    """Of the lifted stack."""


@dataclass(frozen=True)
class RoundEnd:
    number: int
    loser: int
    stacks: Stacks
    last: LastLift

    @property
    def winner(self) -> int:
        return 1 - self.loser


@dataclass(frozen=True)
class State:
    rounds_to_win: int
    loser_chooses: bool
    turn: int
    round: int = 0
    stacks: Stacks = ()
    choosing: bool = False
    """Whether the move that is due is an `Opening`."""
    moved: tuple[bool, ...] = (False, False)
    """Whether each seat has moved in this round."""
    last: LastLift | None = None
    ended: tuple[RoundEnd, ...] = ()
    won_before: tuple[int, ...] = (0, 0)
    """The score of a position that was set up. Those rounds are not in `ended`."""

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(
            won + sum(end.winner == seat for end in self.ended)
            for seat, won in enumerate(self.won_before)
        )

    @property
    def round_over(self) -> bool:
        return self.round == sum(self.won_before) + len(self.ended)

    @property
    def over(self) -> bool:
        return self.round_over and self.rounds_to_win in self.scores


@dataclass(frozen=True)
class View:
    """Soluna hides nothing, so every viewer sees the whole state."""

    state: State
    viewer: int | None
