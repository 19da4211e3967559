"""Judges a move: by proof where the end is in reach, and otherwise by an estimate."""

from dataclasses import replace
from random import Random

from games.minds import Verdict
from games.teatime.engine.duel import Duel
from games.teatime.engine.forecast import forecast
from games.teatime.engine.tree import Tree
from games.teatime.grid import Line
from games.teatime.state import State

LEAD_STEP = 0.5
NODES = 6000
VISITS = 200
FINAL_SPREAD = 0.1
"""A bot likes a margin of safety, but to a review the narrowest win is a whole one."""
CLEAR_LOSS_IN_DUEL = 0.1
CLEAR_LOSS_AT_TABLE = 0.2
DOUBT = 0.01
"""An estimate stays this far from certainty."""


def prove(state: State, move: Line) -> Verdict[Line]:
    duel = Duel(state)
    winning = duel.winning()
    return Verdict(
        exact=True,
        before=float(bool(winning)),
        after=float(move in winning),
        best=tuple(winning or duel.moves),
        better=_widest_win(duel, winning) if winning and move not in winning else None,
    )


def estimate_duel(state: State, move: Line) -> Verdict[Line]:
    duel = Duel(state)
    best, most = duel.best(duel.moves, LEAD_STEP)
    kept = most if move in best else duel.best([move], LEAD_STEP)[1]
    before, after = (duel.forecast.chances([lead + LEAD_STEP / 2, 0])[0] for lead in (most, kept))
    return _estimate(before, after, move if move in best else best[0], CLEAR_LOSS_IN_DUEL)


def estimate_table(state: State, move: Line) -> Verdict[Line]:
    outlook = forecast(state)
    if state.round == state.layout.rounds:
        outlook = replace(outlook, spread=FINAL_SPREAD)
    tree = Tree(state, outlook, Random(0))
    best = tree.search(NODES)
    before, after = tree.chance_after(best, VISITS), tree.chance_after(move, VISITS)
    if after >= before:
        before, best = after, move
    return _estimate(before, after, best, CLEAR_LOSS_AT_TABLE)


def _widest_win(duel: Duel, winning: list[Line]) -> Line:
    return duel.best(winning, 1, stop_at_one=True)[0][0] if len(winning) > 1 else winning[0]


def _estimate(before: float, after: float, best: Line, clear_loss: float) -> Verdict[Line]:
    before, after = (min(max(chance, DOUBT), 1 - DOUBT) for chance in (before, after))
    better = best if before - after >= clear_loss else None
    return Verdict(exact=False, before=before, after=after, best=(best,), better=better)
