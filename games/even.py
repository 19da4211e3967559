"""The even bot: it plays between the levels, and each result moves its level for the next match."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Self

from games.minds import LEVELS, AnyMind

LOWEST, HIGHEST = 0, LEVELS[-1]
"""Level 0 plays at random."""
_SHORTEST_STEP, _LONGEST_STEP = 0.1, 0.6
_SHRINKING, _GROWING = 0.6, 1.5
_LONG_RUN = 3


def choose(mind: AnyMind, view: Any, moves: Sequence[Any], level: float, random: Random) -> Any:
    """At 2.3, level 3 plays three moves in ten, and level 2 the rest."""
    whole = int(level)
    # A whole level draws nothing, so that a seed gives the move that the mind itself would.
    if level > whole and random.random() < level - whole:
        whole += 1
    return mind.choose(view, moves, whole, random) if whole else random.choice(moves)


@dataclass(frozen=True)
class Tuning:
    """A staircase: up when the person wins, and down when they lose.

    Its step shrinks each time it turns, and grows again in a run, so that it follows a learner.
    """

    level: float = LEVELS[0]
    """In whole tenths, so that the level on show is the one that plays."""
    step: float = _LONGEST_STEP
    run: int = 0
    """How many results in a row went one way: wins above 0, losses below."""

    def after(self, played: float, share: float) -> Self:
        """`share` is of the bots, all at the level `played`, that the person finished ahead of."""
        lead = 2 * share - 1
        if not lead:
            return self
        way = 1 if lead > 0 else -1
        run = self.run + way if self.run * way > 0 else way
        change = _SHRINKING if self.run * way < 0 else _GROWING if abs(run) >= _LONG_RUN else 1
        step = min(max(self.step * change, _SHORTEST_STEP), _LONGEST_STEP)
        stride = max(step * abs(lead), _SHORTEST_STEP)
        # With several matches at once, the level may have passed the one that this was played at.
        stride = max(0, stride - max(0, way * (self.level - played)))
        level = min(max(self.level + way * stride, LOWEST), HIGHEST)
        return type(self)(round(level, 1), step, run)
