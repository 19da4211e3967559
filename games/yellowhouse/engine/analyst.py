"""Marks each move of The Yellow House: on what its player can know, and then with open hands."""

from collections.abc import Hashable, Sequence
from functools import lru_cache, partial

from games.analysts import Analyst, Mark, Search
from games.yellowhouse.cards import SEATS, Move, other
from games.yellowhouse.engine.exact import Exact
from games.yellowhouse.engine.packed import after
from games.yellowhouse.engine.prospects import FULL_EFFORT, prospects
from games.yellowhouse.state import State, View, view_of

_TELLING = 6
"""With this many cards played, unrelated rounds seldom look the same to a spectator."""


class YellowHouseAnalyst(Analyst[State, Move, View]):
    def plan(self, state: State, seat: int, moves: Sequence[Move]) -> list[Search[Move]]:
        view = view_of(state, seat, reveal=False)
        proofs = [] if view.giving else [partial(_proved, state, seat, move) for move in moves]
        return [partial(_estimated, view, moves), *proofs]

    def likeness(self, view: View) -> Hashable | None:
        """Never the other hand: whoever copies their own match has to guess that."""
        table = view.table
        played = tuple(map(sum, zip(*map(table.played, SEATS), strict=True)))
        public = table.levels, played, tuple(play.element for play in table.trick)
        if view.viewer is not None:
            return public, view.hands[view.viewer]
        return public if sum(played) >= _TELLING else None


def _estimated(view: View, moves: Sequence[Move]) -> dict[Move, Mark]:
    return {move: Mark(each.chance) for move, each in prospects(view, moves, FULL_EFFORT).items()}


def _proved(state: State, seat: int, move: Move) -> dict[Move, Mark]:
    spot = after(state.table, state.hands[seat], state.hands[other(seat)], move)
    return {move: Mark(int(_solver(state).won(spot)), exact=True, hindsight=True)}


@lru_cache(2)
def _solver(state: State) -> Exact:
    """A position's moves share their proofs. Kept longer, speed would tell what others asked."""
    return Exact({})
