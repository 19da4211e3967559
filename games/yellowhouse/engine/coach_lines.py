"""Plays a round out with both hands open: the quickest win against the longest defence."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from games.yellowhouse.cards import Hand, Move, other
from games.yellowhouse.engine.exact import Exact
from games.yellowhouse.engine.lookahead import Lookahead
from games.yellowhouse.engine.network import trained
from games.yellowhouse.engine.packed import (
    ALL_CLAIMED,
    OPPONENT,
    SIZE,
    Spot,
    after,
    claims,
    goes_out,
)
from games.yellowhouse.engine.solver import OutOfNodes
from games.yellowhouse.rules import YellowHouse
from games.yellowhouse.state import State

RULES = YellowHouse()
POSITIONS = 60_000
"""How many leads one line may prove, before it gives way to an estimate."""
TIMED_UP_TO = 11
"""With more cards in the two hands, a line is sound, but not always the shortest."""


@dataclass(frozen=True)
class Playout:
    line: tuple[tuple[int, Move], ...]
    states: tuple[State, ...]
    """Before each move, and after the last."""
    proved: bool
    """If not, the line stops with its first trick."""

    @property
    def winner(self) -> int | None:
        return self.line[-1][0] if self.proved else None


class _Proofs(dict[int, bool]):
    def __setitem__(self, key: int, wins: bool) -> None:
        if len(self) >= POSITIONS:
            raise OutOfNodes
        super().__setitem__(key, wins)


def play_out(state: State, move: Move) -> Playout:
    try:
        return _play(state, move, _Player(Exact(_Proofs())))
    except OutOfNodes:
        return _play(state, move, _Player(None))


def beating_hand(state: State, move: Move, hands: list[Hand]) -> Hand | None:
    """The first of the opponent's possible hands against which the move is proved to lose."""
    exact, own = Exact(_Proofs()), state.hands[state.table.turn]
    with suppress(OutOfNodes):
        for hand in hands:
            if not exact.won(after(state.table, own, hand, move)):
                return hand
    return None


def _play(state: State, move: Move, player: "_Player") -> Playout:
    line, states = [], [state]
    while True:
        seat = state.table.turn
        line.append((seat, move))
        state = RULES.apply_move(state, seat, move)
        states.append(state)
        if not state.table.in_round:
            return Playout(tuple(line), tuple(states), proved=player.exact is not None)
        if player.exact is None and not state.table.trick:
            return Playout(tuple(line), tuple(states), proved=False)
        move = player.choose(state)


class _Player:
    """Moves for both seats. Without `exact`, it goes by the network alone."""

    def __init__(self, exact: Exact | None) -> None:
        self.exact = exact
        self._lookahead = Lookahead(trained())
        self._length = cache(self._moves_left)

    def choose(self, state: State) -> Move:
        table = state.table
        hand, opposing = state.hands[table.turn], state.hands[other(table.turn)]
        spots = {
            move: after(table, hand, opposing, move)
            for move in RULES.legal_moves(state, table.turn)
        }
        ranked = sorted(spots, key=lambda move: -self._promise(spots[move]))
        if last := [move for move in ranked if goes_out(spots[move])]:
            return last[0]
        if self.exact is None:
            return ranked[0]
        if sum(hand) + sum(opposing) <= TIMED_UP_TO:
            return max(ranked, key=lambda move: _merit(self._outcome(spots[move])))
        return next((move for move in ranked if self.exact.won(spots[move])), ranked[0])

    def _promise(self, spot: Spot) -> int:
        if goes_out(spot):
            return 0
        return self._lookahead.score(*spot, 1) * (-1 if spot[0] & OPPONENT else 1)

    def _outcome(self, spot: Spot) -> int:
        """`_moves_left`, for the side that is not the opponent."""
        return self._length(spot) * (-1 if spot[0] & OPPONENT else 1)

    def _moves_left(self, spot: Spot) -> int:
        """How long the round lasts: positive if the mover wins it, and negative if not."""
        mover, waiter, levels, trick = spot
        found = [-self._length((waiter, mover, levels, 0))] if trick else []
        for then, lifted, claimed in claims(*spot):
            if not then & SIZE:
                return 1
            if claimed & ALL_CLAIMED == ALL_CLAIMED:
                found.append(self._length((then, waiter, lifted, 0)))
            else:
                found.append(-self._length((waiter, then, lifted, claimed)))
        best = max(found, key=_merit)
        return best + (1 if best > 0 else -1)


def _merit(length: int) -> float:
    """Any win beats any loss. Wins are best soon, and losses late."""
    return 1 / length
