"""A round after the gifts as a few small integers, for searches.

A *side* holds a count for each element (four bits each), then the hand's size, the Support cards
that it has used, and whether it is the opponent's. *Levels* hold four bits for each element. A
*trick* holds a bit for each claimed element, then the level to beat; it is 0 for the leader.
"""

from collections.abc import Sequence

from games.yellowhouse.cards import (
    SUPPORT_PER_ROUND,
    SUPPORT_POOL,
    TOP_LEVEL,
    Claim,
    Hand,
    Move,
    Strengthen,
    other,
)
from games.yellowhouse.claims import priced
from games.yellowhouse.state import Table

SHIFTS = (0, 4, 8, 12)
ONE_CARD = 1 << 16
SIZE = 15 << 16
ONE_SUPPORT = 1 << 20
OPPONENT = 1 << 22
ALL_CLAIMED = 15
MAY_SUPPORT = tuple(
    mine < SUPPORT_PER_ROUND and mine + theirs < SUPPORT_POOL
    for mine in range(4)
    for theirs in range(4)
)
"""By four times the Support cards that the mover has used, plus the other side's."""
UNCLAIMED = tuple(
    tuple(
        (1 << element, shift, ONE_CARD + (1 << shift))
        for element, shift in enumerate(SHIFTS)
        if not claimed >> element & 1
    )
    for claimed in range(ALL_CLAIMED + 1)
)
"""For each set of claimed elements: the bit, the shift and one card of each of the others."""

Spot = tuple[int, int, int, int]
"""The side to move, the other side, the levels and the trick."""


def pack(counts: Sequence[int]) -> int:
    return counts[0] | counts[1] << 4 | counts[2] << 8 | counts[3] << 12


def spot_of(table: Table, hand: Hand, opposing: Hand) -> Spot:
    """For the seat to move. `opposing` may count more cards than the opponent holds."""
    mover, waiter = (
        pack(cards) + table.hand_size(seat) * ONE_CARD + table.support_used(seat) * ONE_SUPPORT
        for seat, cards in ((table.turn, hand), (other(table.turn), opposing))
    )
    claimed = sum(1 << play.element for play in table.trick)
    trick = claimed | table.trick[-1].level << 4 if claimed else 0
    return mover, waiter | OPPONENT, pack(table.levels), trick


def after(table: Table, hand: Hand, opposing: Hand, move: Move) -> Spot:
    """Where a legal move of the seat to move leads."""
    mover, waiter, levels, trick = spot_of(table, hand, opposing)
    if not isinstance(move, Claim | Strengthen):
        return waiter, mover, levels, 0
    play = priced(table, hand, move)
    shift = SHIFTS[play.element]
    mover += play.support * ONE_SUPPORT - play.cards * (ONE_CARD + (1 << shift))
    levels += play.level - play.start << shift
    claimed = trick & ALL_CLAIMED | 1 << play.element
    if claimed == ALL_CLAIMED:
        return mover, waiter, levels, 0
    return waiter, mover, levels, claimed | play.level << 4


def claims(mover: int, waiter: int, levels: int, trick: int) -> list[tuple[int, int, int]]:
    """Each claim that the mover can make, as the mover, the levels and the trick after it."""
    to_beat, claimed = trick >> 4, trick & ALL_CLAIMED
    found: list[tuple[int, int, int]] = []
    if to_beat == TOP_LEVEL:
        return found
    for bit, shift, card in UNCLAIMED[claimed]:
        if held := mover >> shift & 15:
            level = levels >> shift & 15
            if level > to_beat:
                found.append((mover - card, levels, claimed | bit | level << 4))
            elif (steps := to_beat + 1 - level) <= held:
                lifted, then = levels + (steps << shift), (trick | bit) + 16
                if steps < held:
                    found.append((mover - (steps + 1) * card, lifted, then))
                if MAY_SUPPORT[mover >> 18 & 12 | waiter >> 20 & 3]:
                    found.append((mover - steps * card + ONE_SUPPORT, lifted, then))
    return found


def goes_out(spot: Spot) -> bool:
    """Whether the move that led here played its player's last card."""
    return not (spot[0] & SIZE and spot[1] & SIZE)


def against(spot: Spot, stock: Hand) -> Spot:
    """Takes the undealt cards from an opponent's side that counts every unseen card."""
    mover, waiter, levels, trick = spot
    if mover & OPPONENT:
        return mover - pack(stock), waiter, levels, trick
    return mover, waiter - pack(stock), levels, trick
