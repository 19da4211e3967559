"""One seat's chances as the parts of an SVG, in which each event has a column."""

from dataclasses import dataclass
from itertools import groupby

from boardgames.reviews.models import Judgement
from boardgames.reviews.story import Story, chances

WIDTH, TOP, BOTTOM = 320, 18, 82
ROOM_FOR_A_NUMBER = 12


@dataclass(frozen=True)
class Stretch:
    exact: bool
    line: str
    area: str


@dataclass(frozen=True)
class Chart:
    """Its numbers are text, which a template does not localise."""

    story: Story
    seat: int

    @property
    def column_width(self) -> str:
        return self._x(1)

    def columns(self) -> list[tuple[int, str]]:
        events = range(1, len(self.story.replay.steps) + 1)
        return [(event, self._x(event - 1)) for event in events]

    def rounds(self) -> list[tuple[str, str]]:
        """Where each begins, and its number if that fits."""
        deals, count = self.story.replay.deals, len(self.story.replay.steps)
        marks = []
        for number, (deal, end) in enumerate(zip(deals, [*deals[1:], count + 1], strict=True), 1):
            fits = (end - deal) / count * WIDTH >= ROOM_FOR_A_NUMBER
            marks.append((self._x(deal - 1), str(number) if fits else ""))
        return marks

    def stretches(self) -> list[Stretch]:
        told = (each for each in self.story.judgements if self.story.tells_of(each, self.seat))
        return [self._stretch(list(run)) for _, run in groupby(told, self._kind)]

    def dots(self) -> list[tuple[str, str, bool]]:
        """Each turning point, and whether it was a mistake."""
        return [
            (self._x(each.event - 0.5), _y(chances(each, self.seat)[1]), bool(each.better))
            for each in self.story.turning_points()
            if self.story.tells_of(each, self.seat)
        ]

    def _kind(self, judgement: Judgement) -> tuple[bool, int]:
        afresh = self.story.stake == "round"
        return judgement.exact, self.story.round_of(judgement) if afresh else 0

    def _stretch(self, run: list[Judgement]) -> Stretch:
        points = []
        for judgement in run:
            before, after = chances(judgement, self.seat)
            points.append(f"{self._x(judgement.event - 1)},{_y(before)}")
            points.append(f"{self._x(judgement.event - 0.5)},{_y(after)}")
        left, right = self._x(run[0].event - 1), self._x(run[-1].event)
        line = " ".join([*points, f"{right},{_y(after)}"])
        return Stretch(run[0].exact, line, f"{left},{BOTTOM} {line} {right},{BOTTOM}")

    def _x(self, events: float) -> str:
        return f"{events * WIDTH / len(self.story.replay.steps):.2f}"


def _y(chance: float) -> str:
    return f"{BOTTOM - chance * (BOTTOM - TOP):.1f}"
