"""What a game supplies to teach itself: a few tasks for two players, each on a real position."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from games.contract import AnyRules, Options
from games.position import Event, Position

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LEARNER, TUTOR = 0, 1


@dataclass(frozen=True)
class Response:
    """What the lesson says to some of a task's legal moves."""

    moves: str
    """A shell-style pattern over the game's notation."""
    text: "StrOrPromise"
    solves: bool = False
    sequel: tuple[Event, ...] = ()
    """What is played after the learner's move, to show where it leads."""


@dataclass(frozen=True)
class Task:
    history: tuple[Event, ...]
    """Every deal and move that leads to the task's position."""
    title: "StrOrPromise"
    text: "StrOrPromise"
    responses: tuple[Response, ...]
    """The first that fits a move answers it. Each legal move needs one."""

    def response_to(self, move: str) -> Response:
        return next(each for each in self.responses if fnmatchcase(move, each.moves))


@dataclass(frozen=True)
class Lesson:
    tasks: tuple[Task, ...]
    first: int = LEARNER
    options: Options = field(default_factory=dict)

    def position(self, rules: AnyRules, events: Iterable[Event]) -> Position:
        position = Position.start(rules, 2, self.first, self.options)
        for event in events:
            position = position.apply(event).position
        return position


def script(text: str) -> tuple[Event, ...]:
    """Events from text such as "deal SSSMMMTTTCCC, you a>b, tutor c>d"."""
    seats = {"deal": None, "you": LEARNER, "tutor": TUTOR}
    entries = (entry.split(maxsplit=1) for entry in text.split(","))
    return tuple(Event(seats[who], notation.strip()) for who, notation in entries)
