"""Proves that one strategy wins a round without ever seeing the opponent's hand.

Solving each hand apart would let later moves depend on cards that are still hidden. Here the
opponent has no one hand: they may play any card that some hand allows, given all that they have
played. A pass tells nothing, since it is always allowed. So a spot is just what the viewer knows,
and a win from it is a win against every hand, by the same moves.
"""

from collections.abc import Sequence
from functools import cache

from games.yellowhouse.cards import Hand, Move
from games.yellowhouse.engine.exact import Exact
from games.yellowhouse.engine.odds import minus, odds_of, own_hand
from games.yellowhouse.engine.packed import (
    ALL_CLAIMED,
    ONE_CARD,
    OPPONENT,
    SHIFTS,
    SIZE,
    Spot,
    after,
    against,
    claims,
    goes_out,
    spot_of,
)
from games.yellowhouse.state import View


class Debatable(Exception):
    """Some move wins against each hand laid open, but needs a guess later. It is not *wrong*."""


class Proof:
    def __init__(self, view: View) -> None:
        self.view, self.odds = view, odds_of(view)
        hands = own_hand(view), self.odds.unseen
        self._to_move = view.table.turn == view.viewer
        self._hands = hands if self._to_move else hands[::-1]
        self.now = self._as_seen(spot_of(view.table, *self._hands))
        self._exact = Exact({})
        self.wins, self.ease = cache(self._wins), cache(self._ease)
        self._stocks = cache(self._stocks_within)

    def after(self, move: Move) -> Spot:
        """Where a legal move of the seat to move leads, whether or not that is the viewer."""
        return self._as_seen(after(self.view.table, *self._hands, move))

    def winning(self, moves: Sequence[Move]) -> tuple[Move, ...]:
        return tuple(move for move in moves if self.wins(self.after(move)))

    def toughest_hand(self) -> Hand:
        """One that allows the opponent's hardest replies, from a start that has an `ease`."""
        spot = self.now
        while not goes_out(spot):
            spot = min(filter(self.wins, self._following(spot)), key=self.ease)
        return minus(self.odds.unseen, self._stocks(_opponent(spot) % ONE_CARD)[0])

    def _as_seen(self, spot: Spot) -> Spot:
        """`packed` takes the seat that is to move for the viewer."""
        mover, waiter, levels, trick = spot
        return spot if self._to_move else (mover ^ OPPONENT, waiter ^ OPPONENT, levels, trick)

    def _wins(self, spot: Spot) -> bool:
        if goes_out(spot):
            return bool(_opponent(spot) & SIZE)
        return (all if spot[0] & OPPONENT else any)(map(self.wins, self._following(spot)))

    def _ease(self, spot: Spot) -> float:
        """From a spot that `wins`: the chance that random moves keep the win to the end.

        It looks at every step that a puzzle could come to, and so may raise `Debatable`.
        """
        if goes_out(spot):
            return 1
        following = self._following(spot)
        if spot[0] & OPPONENT:
            return min(map(self.ease, following))
        if any(not self.wins(then) and not self._some_hand_beats(then) for then in following):
            raise Debatable
        return sum(map(self.ease, filter(self.wins, following))) / len(following)

    def _some_hand_beats(self, spot: Spot) -> bool:
        stocks = self._stocks(_opponent(spot) % ONE_CARD)
        return not all(self._exact.won(against(spot, stock)) for stock in stocks)

    def _following(self, spot: Spot) -> list[Spot]:
        mover, waiter, levels, trick = spot
        following = [
            (then, waiter, lifted, 0)
            if claimed & ALL_CLAIMED == ALL_CLAIMED
            else (waiter, then, lifted, claimed)
            for then, lifted, claimed in sorted(claims(*spot))
            if not mover & OPPONENT or self._stocks(then % ONE_CARD)
        ]
        return [*following, (waiter, mover, levels, 0)] if trick else following

    def _stocks_within(self, unseen: int) -> list[Hand]:
        """What may still lie undealt. With nothing, no hand can have played what was played."""
        counts = [unseen >> shift & 15 for shift in SHIFTS]
        return [stock for stock in self.odds.stocks if all(map(int.__le__, stock, counts))]


def _opponent(spot: Spot) -> int:
    return spot[0] if spot[0] & OPPONENT else spot[1]
