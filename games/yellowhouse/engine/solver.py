"""Solves the end of a round for every hand that the opponent can hold, in one search.

A *world* is one such hand, laid open, and a set of worlds has one bit for each. The opponent's side
counts every unseen card, and a claim of theirs is legal in the worlds whose stock leaves enough.
So the worlds share their positions, and one table.
"""

from collections.abc import Iterable, Sequence

from games.yellowhouse.cards import CARDS_PER_ELEMENT, Element, Hand
from games.yellowhouse.engine.packed import ALL_CLAIMED, OPPONENT, SHIFTS, SIZE, Spot, claims


class OutOfNodes(Exception):
    pass


class Solver:
    def __init__(
        self, stocks: Sequence[Hand], nodes: int, last_cards: Iterable[Element] = Element
    ) -> None:
        """For the viewer, going out counts as a win only on one of `last_cards`."""
        self.nodes = nodes
        self.everywhere = (1 << len(stocks)) - 1
        self.last_cards = sum(1 << element for element in last_cards)
        self.known: dict[Spot, tuple[int, int]] = {}
        self.fits = {1 << each: (SHIFTS[each], _fitting(stocks, each)) for each in Element}

    def won(self, spot: Spot) -> int:
        """The worlds in which the viewer wins, from a spot where both sides still hold cards."""
        wins = self._wins(spot, self.everywhere)
        return self.everywhere ^ wins if spot[0] & OPPONENT else wins

    def _wins(self, spot: Spot, worlds: int) -> int:
        """Those of `worlds` in which the mover wins."""
        won, settled = self.known.get(spot, (0, 0))
        left = worlds & ~settled
        if not left:
            return won & worlds
        self.nodes -= 1
        if self.nodes < 0:
            raise OutOfNodes
        mover, waiter, levels, trick = spot
        for then, lifted, claimed in sorted(claims(mover, waiter, levels, trick)):
            wins = left
            if mover & OPPONENT:
                shift, fits = self.fits[(claimed ^ trick) & ALL_CLAIMED]
                wins &= fits[then >> shift & 15]
                if not wins:
                    continue
            if not then & SIZE:
                if not (mover & OPPONENT or (claimed ^ trick) & self.last_cards):
                    continue
            elif claimed & ALL_CLAIMED == ALL_CLAIMED:
                wins = self._wins((then, waiter, lifted, 0), wins)
            else:
                wins ^= self._wins((waiter, then, lifted, claimed), wins)
            won |= wins
            left ^= wins
            if not left:
                break
        if left and trick:
            won |= left ^ self._wins((waiter, mover, levels, 0), left)
        self.known[spot] = won, settled | worlds
        return won & worlds


def _fitting(stocks: Sequence[Hand], element: Element) -> list[int]:
    """For each number of an element's cards that stay unseen, the worlds which allow it."""
    return [
        sum(1 << world for world, stock in enumerate(stocks) if stock[element] <= unseen)
        for unseen in range(CARDS_PER_ELEMENT + 1)
    ]
