"""What a game supplies so that a position can be set up by taps. It needs a notation too.

A *draft* is a position that may be impossible. It travels in the notation, so nothing is stored.
A *tap* is `pad-value`, which fills the pad's chosen cell, or `pad-at-3`, which chooses a cell.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from games.presentation import gettext as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

DraftT = TypeVar("DraftT")

MORE = "more"
"""The value that adds one to a cell. Any other goes on to the next cell."""


@dataclass(frozen=True)
class Pad:
    """Keys that fill a run of cells, one after another."""

    values: Iterable[object]
    cells: int = 1


@dataclass(frozen=True)
class Setting:
    """A pad of one cell, which the site draws as a row of buttons."""

    name: str
    label: str
    chosen: object
    labels: Mapping[Any, str]
    """By value."""
    first: bool = False
    """Whether it shapes the table, and so stands before it."""


class Editor(ABC, Generic[DraftT]):
    """Drawn by `templates/<slug>/editor.jinja` and `static/css/editors/<slug>.css`."""

    blank: ClassVar[str]
    """The draft to begin with."""
    advice: ClassVar["StrOrPromise"]
    """How to begin, in a sentence."""

    @abstractmethod
    def read(self, text: str) -> DraftT:
        """Raise `Refused` only for what the editor could not show."""

    @abstractmethod
    def write(self, draft: DraftT) -> str: ...

    @abstractmethod
    def pads(self, draft: DraftT) -> Mapping[str, Pad]:
        """By name. A name has only letters and digits."""

    @abstractmethod
    def settings(self, draft: DraftT) -> Sequence[Setting]: ...

    @abstractmethod
    def put(self, draft: DraftT, name: str, cell: int, value: str) -> DraftT:
        """Called only with a value and a cell that the named pad or setting has."""

    @abstractmethod
    def context(self, draft: DraftT) -> Mapping[str, object]: ...


AnyEditor = Editor[Any]


@dataclass
class Sketch:
    """A draft, and the cell that each of its pads fills next."""

    editor: AnyEditor
    draft: Any
    cursors: dict[str, int] = field(default_factory=dict)

    def tap(self, tap: str) -> None:
        """One that fits no key does nothing: an earlier tap may have taken its key away."""
        name, _dash, value = tap.partition("-")
        if (pad := self._pads().get(name)) is None:
            return
        cell = min(self.cursors.get(name, 0), pad.cells - 1)
        choosing = {f"at-{each}": each for each in range(pad.cells)}
        if value in choosing:
            self.cursors[name] = choosing[value]
        elif value in map(str, pad.values):
            self.draft = self.editor.put(self.draft, name, cell, value)
            self.cursors[name] = cell + (value != MORE)

    def chosen_cells(self) -> dict[str, int]:
        return {
            name: min(self.cursors.get(name, 0), pad.cells - 1)
            for name, pad in self._pads().items()
            if pad.cells > 1
        }

    def _pads(self) -> dict[str, Pad]:
        settings = self.editor.settings(self.draft)
        return {**{one.name: Pad(one.labels) for one in settings}, **self.editor.pads(self.draft)}


def player_name(seat: int) -> str:
    return _("Player %(number)s") % {"number": seat + 1}


def turn_setting(seats: int, turn: int) -> Setting:
    return Setting("turn", _("To move"), turn, {seat: player_name(seat) for seat in range(seats)})


def numbers(values: Iterable[int]) -> dict[int, str]:
    """The labels of a setting whose values speak for themselves."""
    return {value: str(value) for value in values}


def with_item(items: Sequence[Any], index: int, item: object) -> tuple[Any, ...]:
    return (*items[:index], item, *items[index + 1 :])
