"""Results when opening and when not, by pace, and by opponent."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from boardgames.history.results import Results
from boardgames.insights.rates import FEWEST, Rate
from boardgames.insights.window import Played
from boardgames.matches.outcome import Result
from boardgames.matches.pace import Speed

_OPPONENTS = 8


@dataclass(frozen=True)
class Row:
    label: str
    results: Results

    @property
    def rate(self) -> Rate:
        """Of outright wins."""
        won = self.results.wins
        return Rate(((1, 1),) * won + ((0, 1),) * (self.results.matches - won))

    @property
    def pips(self) -> list[tuple[int, str]]:
        """In place of a bar, while there are too few: each match, and each that is still needed."""
        counts = self.results
        names = ["win"] * counts.wins + ["shared"] * counts.shared + ["loss"] * counts.losses
        return list(enumerate(names + ["needed"] * (FEWEST - len(names))))


@dataclass(frozen=True)
class Breakdown:
    rows: list[Row]
    finding: str = ""
    left_out: int = 0


def by_opening(matches: Sequence[Played]) -> Breakdown:
    first = _row(_("You opened"), (one.result for one in matches if one.opened))
    other = _row(_("You did not open"), (one.result for one in matches if not one.opened))
    if first.rate.needed or other.rate.needed:
        finding = ""
    elif first.rate.clearly_above(other.rate):
        finding = _("You win more often when you open.")
    elif other.rate.clearly_above(first.rate):
        finding = _("You win more often when you do not open.")
    else:
        finding = _("Opening makes no clear difference to you.")
    return Breakdown([first, other], finding)


def by_pace(matches: Sequence[Played]) -> Breakdown:
    rows = [
        _row(str(speed.label), (one.result for one in matches if one.speed == speed))
        for speed in (Speed.LIVE, Speed.DAYS, Speed.UNTIMED)
    ]
    return Breakdown([row for row in rows if row.results.matches])


def by_opponent(matches: Sequence[Played]) -> Breakdown:
    """Those met most often."""
    met = defaultdict(list)
    for one in matches:
        for name, result in one.against.items():
            if result != Result.NONE:
                met[name].append(result)
    names = sorted(met, key=lambda name: (-len(met[name]), name))
    rows = [_row(name, met[name]) for name in names[:_OPPONENTS]]
    return Breakdown(rows, left_out=len(names) - len(rows))


def _row(label: str, results: Iterable[str]) -> Row:
    return Row(label, Results.of(results))
