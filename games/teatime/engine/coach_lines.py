"""Plays a round out after a move, and lists what each take of that line does."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

from games.teatime.cards import ALICE, CHARACTERS, points
from games.teatime.engine.duel import Duel
from games.teatime.engine.forecast import Forecast, forecast
from games.teatime.engine.greedy import worth_after
from games.teatime.engine.puzzles import solvable
from games.teatime.engine.tree import Tree
from games.teatime.grid import Line
from games.teatime.rules import TeaTime
from games.teatime.state import State

RULES = TeaTime()
_LEAD_STEP = 0.25
_NODES = 1000
"""For each move of a line at a table of three or four."""


@dataclass(frozen=True)
class Swing:
    """What one take does to its player's holding of one character, or of Alice."""

    step: int
    seat: int
    card: str
    before: int
    after: int
    worth: float
    """In points, by the forecast."""

    @property
    def points(self) -> int:
        return points(self.after) - points(self.before)


@dataclass(frozen=True)
class Playout:
    moves: tuple[Line, ...]
    states: tuple[State, ...]
    """Before each move, and after the last."""

    @cached_property
    def swings(self) -> list[Swing]:
        outlook = forecast(self.states[0])
        return [
            swing
            for step in range(len(self.moves))
            for swing in _swings(step, self.states[step], self.states[step + 1], outlook)
        ]

    def gain(self, seat: int, card: str) -> float:
        return sum(each.worth for each in self.swings if (each.seat, each.card) == (seat, card))

    @property
    def lead(self) -> float:
        """The first mover's over the best rival at the round's end, by the forecast."""
        end, seat = self.states[-1], self.states[0].mover
        outlook = forecast(end)
        totals = [
            sum(worth[count] for worth, count in zip(outlook.characters, held, strict=True))
            + outlook.alice * (each == end.alice)
            for each, held in enumerate(end.collections)
        ]
        return totals.pop(seat) - max(totals)


def play_out(state: State, move: Line, seed: int = 0) -> Playout:
    moves, states = [move], [state, RULES.apply_move(state, state.mover, move)]
    while not (state := states[-1]).cleared:
        moves.append(_best_move(state, seed))
        states.append(RULES.apply_move(state, state.mover, moves[-1]))
    return Playout(tuple(moves), tuple(states))


def is_last_round(state: State) -> bool:
    return state.round == state.layout.rounds


def _best_move(state: State, seed: int) -> Line:
    if state.seats > 2:
        return Tree(state, forecast(state), Random(seed)).search(_NODES)
    duel = Duel(state)
    # A last round's leads are whole points, with half a point for the tie-break.
    best, _lead = duel.best(duel.moves, 1 if solvable(state) else _LEAD_STEP, stop_at_one=True)
    # Of equal moves, the one that gains most at once is the easiest to follow.
    worth = worth_after(state, best, duel.forecast)
    return max(best, key=worth.__getitem__)


def _swings(step: int, before: State, after: State, outlook: Forecast) -> Iterator[Swing]:
    seat = before.mover
    counts = zip(before.collections[seat], after.collections[seat], strict=True)
    for card, worth, (had, has) in zip(CHARACTERS, outlook.characters, counts, strict=True):
        if had != has:
            yield Swing(step, seat, card, had, has, worth[has] - worth[had])
    if after.alice != before.alice:
        yield Swing(step, seat, ALICE, 0, 1, outlook.alice)
