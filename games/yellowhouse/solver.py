"""Solves a round as if both hands were open, for many opposing hands in one search.

A *world* is one hand that the opponent may hold, and a set of worlds is one bit for each. The
opponent's side counts every unseen card; a claim is legal in the worlds whose stock leaves enough.
"""

from collections.abc import Sequence

from games.yellowhouse.cards import CARDS_PER_ELEMENT, Hand
from games.yellowhouse.packed import ALL_CLAIMED, OPPONENT, SHIFTS, SIZE, Spot, claims


class OutOfNodes(Exception):
    pass


class Solver:
    def __init__(self, stocks: Sequence[Hand] = ((0, 0, 0, 0),), nodes: float = float("inf")):
        self.nodes = nodes
        self.known: dict[Spot, tuple[int, int]] = {}
        self.fits = {
            1 << e: (
                shift,
                [
                    sum(1 << i for i, stock in enumerate(stocks) if stock[e] <= left)
                    for left in range(CARDS_PER_ELEMENT + 1)
                ],
            )
            for e, shift in enumerate(SHIFTS)
        }

    def won(self, spot: Spot, worlds: int = 1) -> int:
        """The worlds in which the side that is not the opponent wins."""
        mover, waiter, _, _ = spot
        wins = worlds if not mover & SIZE else 0 if not waiter & SIZE else self.wins(spot, worlds)
        return worlds ^ wins if mover & OPPONENT else wins

    def wins(self, spot: Spot, worlds: int) -> int:
        won, settled = self.known.get(spot, (0, 0))
        left = worlds & ~settled
        if not left:
            return won & worlds
        self.nodes -= 1
        if self.nodes < 0:
            raise OutOfNodes
        mover, waiter, levels, trick = spot
        for then, lifted, claimed in sorted(claims(*spot)):
            legal = left
            if mover & OPPONENT:
                shift, fits = self.fits[(claimed ^ trick) & ALL_CLAIMED]
                legal &= fits[then >> shift & 15]
                if not legal:
                    continue
            if then & SIZE:
                if claimed & ALL_CLAIMED == ALL_CLAIMED:
                    legal = self.wins((then, waiter, lifted, 0), legal)
                else:
                    legal ^= self.wins((waiter, then, lifted, claimed), legal)
            won |= legal
            left ^= legal
            if not left:
                break
        if left and trick:
            won |= left ^ self.wins((waiter, mover, levels, 0), left)
        self.known[spot] = won, settled | worlds
        return won & worlds
