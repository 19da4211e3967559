"""What a game supplies so that people can read and play it. It gets views, never the state."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar, cast

from django.utils import translation
from django.utils.functional import lazy
from django.utils.translation import get_language
from msgspec import Struct

from games.contract import MoveT, Note, Refused, Value, ViewT

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Names = Sequence[str]
FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

REMEMBERED = 512

_noted_language = ContextVar("language", default="")


@contextmanager
def in_one_language() -> Iterator[None]:
    """Note the active language for the block: Django is slow to say it, and a board asks often."""
    earlier = _noted_language.set(get_language())
    try:
        yield
    finally:
        _noted_language.reset(earlier)


def active_language() -> str:
    return _noted_language.get() or get_language()


def once_a_language(function: FunctionT) -> FunctionT:
    """Remember what a pure function of hashable, positional arguments says in each language."""

    @lru_cache(REMEMBERED)
    def remembered(language: str, *arguments: Any) -> Any:
        return function(*arguments)

    @wraps(function)
    def in_the_active_language(*arguments: Any) -> Any:
        return remembered(active_language(), *arguments)

    return cast(FunctionT, in_the_active_language)


def gettext(message: str) -> str:
    """Django's, at a tenth of its cost within `in_one_language`. A board asks a dozen times."""
    return _translated(active_language(), message)


@lru_cache(4 * REMEMBERED)
def _translated(language: str, message: str) -> str:
    return translation.gettext(message)


gettext_lazy = lazy(gettext, str)


class Choice(Struct, frozen=True):
    """One legal move as the page offers it."""

    label: str
    """The move in plain words, complete without the board."""
    picks: tuple[str, ...] = ()
    """The `data-piece` keys that select it. With none, it is offered as a button."""
    button: str = ""
    """A few words for the button that sends it. With none, the last pick sends it."""
    detail: str = ""
    """What it costs or gains, in a short line under the button's words."""
    marks: tuple[str, ...] = ()
    """`spot:mark` pairs: while the move is selected, that `data-spot` has that `data-mark`."""


class Wording(ABC):
    """A game's codes in the active language."""

    title: ClassVar[str]
    designer: ClassVar[str]
    publisher: ClassVar[str]
    tagline: ClassVar["StrOrPromise"]
    minutes: ClassVar[int]
    """How long a match usually takes."""
    option_labels: ClassVar[Mapping[str, "StrOrPromise"]] = {}

    def option_value(self, name: str, value: Value) -> str:
        return str(value)

    @abstractmethod
    def refusal(self, refused: Refused) -> str:
        """The rule that was broken, and what to do instead."""

    @abstractmethod
    def note(self, note: Note, names: Names) -> str: ...

    @abstractmethod
    def score(self, score: int) -> str:
        """A score with its unit, such as "2 rounds"."""


class Board(ABC, Generic[ViewT, MoveT]):
    """A view, made ready for `templates/<slug>/board.jinja`."""

    picking: ClassVar[Literal["ordered", "unordered"]]

    @abstractmethod
    def context(self, view: ViewT, names: Names) -> Mapping[str, object]: ...

    def final_context(
        self, view: ViewT, names: Names, winners: Sequence[int]
    ) -> Mapping[str, object]:
        """The context once the match has ended, which may be in mid-play. It invites no move.

        Crown only `winners`: after a resignation or an annulment, they are not the rules' own.
        """
        return self.context(view, names)

    def picture(self, view: ViewT) -> Mapping[str, object] | None:
        """A spectator's view, for `templates/<slug>/picture.jinja`. None shows the cover."""
        return None

    def clues(self, view: ViewT) -> Mapping[str, object] | None:
        """What a puzzle's solver can know of the secrets, for `templates/<slug>/clues.jinja`.

        A `goal` in it is the sentence that sets the task.
        """
        return None

    @abstractmethod
    def choices(self, view: ViewT, moves: Sequence[MoveT]) -> Sequence[Choice]:
        """One choice for each of the viewer's legal moves, in the same order."""

    @abstractmethod
    def prompt(self, view: ViewT) -> str:
        """What the viewer, who is to move, should do: one short sentence."""

    @abstractmethod
    def read_out(self, view: ViewT, names: Names) -> str:
        """The whole position in words."""
