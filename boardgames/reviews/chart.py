"""One seat's chances as the parts of an SVG, in which each event has a column."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from boardgames.reviews.models import Judgement
from boardgames.reviews.story import Story, chances

WIDTH, TOP, BOTTOM = 320, 18, 82
ROOM_FOR_A_NUMBER = 12
_ROUND_TOP, _ROUND_BOTTOM = 8, 32
_MARGIN = 8


@dataclass(frozen=True)
class Stretch:
    exact: bool
    line: str
    area: str
    """Between the line and an even chance."""


@dataclass(frozen=True)
class Chart:
    """Its numbers are text, which a template does not localise."""

    story: Story
    seat: int
    span: range | None = None
    """The events of one round, for a strip of its own. All rounds' strips have one scale."""
    marked: tuple[int, ...] = ()
    """The events of the key moments, in their order."""

    @property
    def number(self) -> int:
        """Of its first round."""
        return self.story.replay.round_at(self._events[0])

    @property
    def height(self) -> str:
        return str(self._bounds[1] + _MARGIN)

    @property
    def even(self) -> str:
        return self._y(self.story.even_chance)

    @property
    def column_width(self) -> str:
        return self._x(self._events[0])

    def columns(self) -> list[tuple[int, str]]:
        return [(event, self._x(event - 1)) for event in self._events]

    def rounds(self) -> list[tuple[str, str]]:
        """Where each begins, and its number if that fits."""
        replay, marks = self.story.replay, []
        for moves in replay.moves_by_round:
            fits = (len(moves) + 1) / self._scale * WIDTH >= ROOM_FOR_A_NUMBER
            number = str(replay.round_at(moves.start - 1)) if fits else ""
            marks.append((self._x(max(moves.start - 2, 0)), number))
        return marks

    def stretches(self) -> list[Stretch]:
        runs = [list(run) for _, run in groupby(self._told, self._kind)]
        return [self._stretch(run) for run in runs]

    def dots(self) -> list[tuple[str, str, bool]]:
        """Each turning point, and whether it was a mistake."""
        turns = (each for each in self.story.turning_points() if each in self._told)
        return [(*self._after(each), bool(each.better)) for each in turns]

    def flags(self) -> list[tuple[str, str, int]]:
        """Each key moment, and its number."""
        key = (each for each in self._told if each.event in self.marked)
        return [(*self._after(each), self.marked.index(each.event) + 1) for each in key]

    @property
    def _events(self) -> range:
        return self.span or range(1, len(self.story.replay.steps) + 1)

    @property
    def _bounds(self) -> tuple[int, int]:
        return (_ROUND_TOP, _ROUND_BOTTOM) if self.span else (TOP, BOTTOM)

    @cached_property
    def _scale(self) -> int:
        """How many columns fill the width."""
        return max(map(len, self.story.replay.moves_by_round)) if self.span else len(self._events)

    @cached_property
    def _told(self) -> list[Judgement]:
        inside = (each for each in self.story.judgements if each.event in self._events)
        return [each for each in inside if self.story.tells_of(each, self.seat)]

    def _kind(self, judgement: Judgement) -> tuple[bool, int]:
        afresh = self.story.stake == "round"
        return judgement.exact, self.story.round_of(judgement) if afresh else 0

    def _stretch(self, run: list[Judgement]) -> Stretch:
        points = []
        for judgement in run:
            before, after = chances(judgement, self.seat)
            points.append(f"{self._x(judgement.event - 1)},{self._y(before)}")
            points.append(",".join(self._after(judgement)))
        left, right = self._x(run[0].event - 1), self._x(run[-1].event)
        line = " ".join([*points, f"{right},{self._y(after)}"])
        return Stretch(run[0].exact, line, f"{left},{self.even} {line} {right},{self.even}")

    def _after(self, judgement: Judgement) -> tuple[str, str]:
        return self._x(judgement.event - 0.5), self._y(chances(judgement, self.seat)[1])

    def _x(self, events: float) -> str:
        return f"{(events - self._events[0] + 1) * WIDTH / self._scale:.2f}"

    def _y(self, chance: float) -> str:
        top, bottom = self._bounds
        return f"{bottom - chance * (bottom - top):.1f}"
