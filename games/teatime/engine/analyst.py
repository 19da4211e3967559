"""Marks each of Tea Time's moves: by proof in a duel's last round, and otherwise by estimate."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from games.analysts import Analyst, Mark, Search, in_parts
from games.teatime.cards import EMPTY
from games.teatime.engine.duel import Duel
from games.teatime.engine.forecast import forecast
from games.teatime.engine.puzzles import solvable
from games.teatime.engine.tree import Tree
from games.teatime.engine.verdicts import DOUBT, FINAL_SPREAD, LEAD_STEP
from games.teatime.grid import Line
from games.teatime.state import State, View

_GLANCE, _STUDY = 30, 400
"""The tree's visits to each move."""
_STUDIED_AT_ONCE, _OPENINGS_AT_ONCE = 12, 3
_QUICKLY_SOLVED = 10
"""With no more cards than this, a duel is solved as soon as a glance is taken."""


class TeaTimeAnalyst(Analyst[State, Line, View]):
    def plan(self, state: State, seat: int, moves: Sequence[Line]) -> list[Search[Line]]:
        if solvable(state):
            return [partial(_proved, state)]
        glance = partial(_sampled, state, moves, _GLANCE)
        if state.seats > 2:
            parts = in_parts(moves, _STUDIED_AT_ONCE)
            return [glance, *(partial(_sampled, state, part, _STUDY) for part in parts)]
        if not state.turns:
            parts = in_parts(moves, _OPENINGS_AT_ONCE)
            return [glance, *(partial(_forecast, state, part) for part in parts)]
        solve = partial(_forecast, state, moves)
        cards = len(state.grid) - state.grid.count(EMPTY)
        return [solve] if cards <= _QUICKLY_SOLVED else [glance, solve]

    def likeness(self, view: View) -> Hashable:
        return view.table.grid, tuple(sorted(view.table.collections))


def _proved(state: State) -> dict[Line, Mark]:
    duel = Duel(state)
    winning = duel.winning()
    return {move: Mark(int(move in winning), exact=True) for move in duel.moves}


def _forecast(state: State, moves: Sequence[Line]) -> dict[Line, Mark]:
    """The round is solved, and the rounds to come are forecast, as in a review."""
    duel = Duel(state)
    if state.turns:
        leads = _leads(duel, moves)
    else:
        leads = {move: duel.best([move], LEAD_STEP)[1] for move in moves}
    chances = duel.forecast.chances
    return {move: _estimate(chances([leads[move] + LEAD_STEP / 2, 0])[0]) for move in moves}


def _leads(duel: Duel, moves: Sequence[Line]) -> dict[Line, float]:
    """Lowers the goal step by step, since after the opening one sweep tries every move."""
    best, goal = duel.best(moves, LEAD_STEP)
    leads = dict.fromkeys(best, goal)
    while left := [move for move in moves if move not in leads]:
        goal -= LEAD_STEP
        leads |= dict.fromkeys(duel.reaching(left, goal), goal)
    return leads


def _sampled(state: State, moves: Sequence[Line], visits: int) -> dict[Line, Mark]:
    outlook = forecast(state)
    if state.round == state.layout.rounds:
        outlook = replace(outlook, spread=FINAL_SPREAD)
    tree = Tree(state, outlook, Random(0))
    return {move: _estimate(tree.chance_after(move, visits)) for move in moves}


def _estimate(chance: float) -> Mark:
    return Mark(min(max(chance, DOUBT), 1 - DOUBT))
