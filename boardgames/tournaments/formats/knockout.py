"""A bracket in which the top seeds get the byes, and meet last."""

from collections.abc import Collection, Sequence
from itertools import groupby, pairwise

from boardgames.tournaments.formats.rounds import Openings, Round
from boardgames.tournaments.formats.scoring import advancing


def bracket(seeds: Sequence[int]) -> list[int | None]:
    """The first round's slots from top to bottom, for seeds given best first. None is a bye."""
    order = [0]
    while len(order) < len(seeds):
        order = [seed for one in order for seed in (one, 2 * len(order) - 1 - one)]
    return [seeds[seed] if seed < len(seeds) else None for seed in order]


def seed_around(seeds: Sequence[int], kept: Collection[tuple[int, ...]]) -> list[int]:
    """Trade seeds so that each two in `kept` meet in the first round, unless one is due a bye."""
    order, last = list(seeds), len(bracket(seeds)) - 1
    for two in kept:
        high, low = min(map(order.index, two)), max(map(order.index, two))
        if high != low and last - high < len(order):
            order[low], order[last - high] = order[last - high], order[low]
    return order


def pair(seeds: Sequence[int], rounds: Sequence[Round], gone: Collection[int] = ()) -> Round | None:
    """The next round, or None once fewer than two are left. Whoever has no opponent gets a bye."""
    slots = {player: slot for slot, player in enumerate(bracket(seeds)) if player is not None}
    survivors = advancing(rounds[-1]) if rounds else seeds
    left = sorted((player for player in survivors if player not in gone), key=slots.__getitem__)
    if len(left) < 2:
        return None
    # The lowest level of the bracket at which any two meet, so that no round is only byes.
    level = min((slots[one] ^ slots[other]).bit_length() for one, other in pairwise(left))
    groups = [list(group) for _, group in groupby(left, lambda player: slots[player] >> level)]
    openings = Openings(rounds)
    return Round(
        tuple(openings.seat(group) for group in groups if len(group) == 2),
        tuple(group[0] for group in groups if len(group) == 1),
    )
