"""What each gift is worth, over the hands that the opponent can hold and the gifts in them."""

from collections.abc import Sequence
from itertools import combinations
from math import exp
from statistics import fmean

from games.yellowhouse.cards import GIFT_SIZE, HAND_SIZE, Give, counted, spread
from games.yellowhouse.engine.network import chance, trained
from games.yellowhouse.engine.odds import odds_of, own_hand
from games.yellowhouse.engine.packed import ONE_CARD, pack
from games.yellowhouse.state import View

SHREWDNESS = 5
"""How strongly the opponent is expected to favour the gifts that serve them."""


def gift_chances(view: View, gifts: Sequence[Give], hands: int) -> list[float]:
    """The viewer's chance of the round after each gift, against the likeliest `hands`."""
    odds = odds_of(view)
    mine = [pack(counted(gift.cards)) for gift in gifts]
    rows: list[list[float]] = []
    weights: list[float] = []
    for opposing, likelihood in zip(odds.hands[:hands], odds.chances, strict=False):
        theirs = sorted(set(combinations(spread(opposing), GIFT_SIZE)))
        block = [_exchanges(view, pack(opposing), mine, pack(counted(cards))) for cards in theirs]
        appeal = [exp(-SHREWDNESS * fmean(row)) for row in block]
        rows += block
        weights += [likelihood * each / sum(appeal) for each in appeal]
    return [fmean(column, weights) for column in zip(*rows, strict=True)]


def _exchanges(view: View, opposing: int, gifts: list[int], received: int) -> list[float]:
    score, full = trained().score, HAND_SIZE * ONE_CARD
    mine, theirs = full + pack(own_hand(view)) + received, full + opposing - received
    levels = pack(view.table.levels) + received
    if view.viewer == view.table.turn:
        return [chance(score(mine - gift, theirs + gift, levels + gift)) for gift in gifts]
    return [chance(-score(theirs + gift, mine - gift, levels + gift)) for gift in gifts]
