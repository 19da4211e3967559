"""Marks each of Soluna's moves from the solver's table."""

from collections.abc import Hashable, Sequence
from functools import partial

from games.analysts import Analyst, Mark, Search
from games.soluna.engine.solver import moves_left, shape_of
from games.soluna.stacks import after_lift
from games.soluna.state import Lift, Move, Opening, State, View


class SolunaAnalyst(Analyst[State, Move, View]):
    instant = True

    def plan(self, state: State, seat: int, moves: Sequence[Move]) -> list[Search[Move]]:
        return [partial(_marks, state, moves)]

    def likeness(self, view: View) -> Hashable:
        # With their places: up to symmetry there are so few positions that strangers would meet.
        return tuple((stack[-1:], len(stack)) for stack in view.state.stacks)


def _marks(state: State, moves: Sequence[Move]) -> dict[Move, Mark]:
    alike: dict[tuple[str, str], Mark] = {}
    marks: dict[Move, Mark] = {}
    for move in moves:
        if isinstance(move, Lift):
            pair = state.stacks[move.source], state.stacks[move.target]
            if pair not in alike:
                length = moves_left(shape_of(after_lift(state.stacks, move))) + 1
                alike[pair] = Mark(length % 2, exact=True, length=length)
            marks[move] = alike[pair]
        else:
            opener_wins = moves_left(shape_of(state.stacks)) % 2 == 1
            marks[move] = Mark(int(opener_wins == (move is Opening.START)), exact=True)
    return marks
