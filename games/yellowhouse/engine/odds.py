"""The hands that the opponent can hold, from one seat's view alone."""

from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb, prod

from games.yellowhouse.cards import HAND_SIZE, Element, Hand, counted, other
from games.yellowhouse.state import View


@dataclass(frozen=True)
class Odds:
    """The opponent holds the unseen cards, less the four or fewer that were not dealt."""

    unseen: Hand
    stocks: tuple[Hand, ...]
    """What may lie undealt, likeliest first."""
    chances: tuple[float, ...]

    @property
    def hands(self) -> list[Hand]:
        return [minus(self.unseen, stock) for stock in self.stocks]

    def chance_of(self, worlds: int) -> float:
        """The chance of a set of stocks, given as one bit for each."""
        return sum(chance for index, chance in enumerate(self.chances) if worlds >> index & 1)


def odds_of(view: View) -> Odds:
    """Counts the deals that fit what was seen. It assumes nothing about how the opponent plays."""
    seat, table = view.viewer, view.table
    assert seat is not None
    given, received = (
        counted(gift.cards if gift and not view.giving else ())
        for gift in (view.gifts[seat], view.gifts[other(seat)])
    )
    dealt = minus(plus(plus(own_hand(view), table.played(seat)), given), received)
    elsewhere = minus(table.deck, dealt)
    kept = minus(elsewhere, received)
    unseen = minus(plus(kept, given), table.played(other(seat)))
    undealt = sum(table.deck) - 2 * HAND_SIZE
    ways = {
        stock: prod(map(comb, elsewhere, stock))
        for stock in map(counted, combinations_with_replacement(Element, undealt))
        if min(minus(kept, stock)) >= 0 and min(minus(unseen, stock)) >= 0
    }
    stocks = sorted(ways, key=lambda stock: -ways[stock])
    total = sum(ways.values())
    return Odds(unseen, tuple(stocks), tuple(ways[stock] / total for stock in stocks))


def own_hand(view: View) -> Hand:
    hand = None if view.viewer is None else view.hands[view.viewer]
    assert hand is not None
    return hand


def plus(hand: Hand, cards: Hand) -> Hand:
    return tuple(held + count for held, count in zip(hand, cards, strict=True))


def minus(hand: Hand, cards: Hand) -> Hand:
    return tuple(held - count for held, count in zip(hand, cards, strict=True))
