"""The interface that every game's rules implement.

Rules are pure functions over frozen values: no Django, no clock, no random source of their own.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

StateT = TypeVar("StateT")
DealT = TypeVar("DealT")
MoveT = TypeVar("MoveT")
ViewT = TypeVar("ViewT")

Value = int | str
Options = Mapping[str, Value]


class Refused(Exception):
    """A deal, move or option is not accepted. The game's wording turns the code into a sentence."""

    def __init__(self, code: str, **params: Value) -> None:
        super().__init__(code, params)
        self.code = code
        self.params = params


class Unreadable(Refused):
    """The text is not in the game's notation."""


class Illegal(Refused):
    """The text was understood, but the rules forbid it."""


@dataclass(frozen=True)
class Option:
    name: str
    values: tuple[Value, ...]
    default: Value
    also_rated: tuple[Value, ...] = ()
    """The values besides the default with which a match may be rated."""


@dataclass(frozen=True)
class Note:
    """One thing that happened, as a code that each viewer reads in their own language."""

    code: str
    seat: int | None = None
    params: Mapping[str, Value] = field(default_factory=dict)
    secret: bool = False
    """Only `seat` may read a secret note while the match is in play."""

    def shows_to(self, viewer: int | None) -> bool:
        return not self.secret or viewer == self.seat


class Rules(ABC, Generic[StateT, DealT, MoveT, ViewT]):
    """One game. `Position` checks whose turn it is, and whether a deal is due, before it calls."""

    slug: ClassVar[str]
    seat_counts: ClassVar[tuple[int, ...]]
    options: ClassVar[tuple[Option, ...]] = ()
    has_secrets: ClassVar[bool] = False
    """Whether seats know things that a spectator does not."""

    state_type: type[StateT]
    """A frozen dataclass of plain values and tuples, so that it can be stored as JSON."""
    state_format: ClassVar[int] = 1
    """Raise this when the state's meaning changes: stored snapshots are then rebuilt."""

    @abstractmethod
    def setup(self, seats: int, first: int, options: Options) -> StateT:
        """The state before the first deal. `options` is complete and valid."""

    @abstractmethod
    def needs_deal(self, state: StateT) -> bool: ...

    @abstractmethod
    def draw_deal(self, state: StateT, random: Random) -> DealT: ...

    @abstractmethod
    def apply_deal(self, state: StateT, deal: DealT) -> StateT:
        """Raise `Illegal` for a deal that the components could not produce."""

    @abstractmethod
    def to_move(self, state: StateT) -> tuple[int, ...]:
        """The seats that may move, ascending. Where there are several, each decides alone."""

    @abstractmethod
    def legal_moves(self, state: StateT, seat: int) -> Sequence[MoveT]:
        """Each move of a seat that is to move, once."""

    @abstractmethod
    def apply_move(self, state: StateT, seat: int, move: MoveT) -> StateT:
        """Raise `Illegal` with the rule that the move breaks."""

    @abstractmethod
    def scores(self, state: StateT) -> tuple[int, ...]: ...

    @abstractmethod
    def winners(self, state: StateT) -> tuple[int, ...]:
        """The winning seats, ascending; empty until the match is over."""

    @abstractmethod
    def view(self, state: StateT, viewer: int | None, *, reveal: bool = False) -> ViewT:
        """All that a seat, or a spectator (None), may know, with how the last round ended.

        `reveal` opens every hand, for a match that is over.
        """

    @abstractmethod
    def deal_notes(self, after: StateT) -> tuple[Note, ...]: ...

    @abstractmethod
    def move_notes(self, before: StateT, seat: int, move: MoveT, after: StateT) -> tuple[Note, ...]:
        """What the move did, and how the round ended if it did. The site words a match's end."""

    @abstractmethod
    def read_deal(self, text: str) -> DealT:
        """Raise `Unreadable`."""

    @abstractmethod
    def write_deal(self, deal: DealT) -> str: ...

    @abstractmethod
    def read_move(self, text: str) -> MoveT:
        """Raise `Unreadable`."""

    @abstractmethod
    def write_move(self, move: MoveT) -> str: ...


AnyRules = Rules[Any, Any, Any, Any]
