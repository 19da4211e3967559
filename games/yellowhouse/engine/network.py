"""A small neural network that estimates who wins from the start of a trick, with both hands open.

It has one hidden layer. A row of weights is one long integer with a lane for each hidden unit, so
that one addition serves them all, and the sums are the same on every machine.
"""

from collections.abc import Iterable
from functools import cache
from math import exp
from pathlib import Path

from games.yellowhouse.engine.packed import SHIFTS

WEIGHTS = Path(__file__).with_name("weights.txt")
UNITS = 96
LANE = 30
ONE = 1 << 20
"""1.0 in a lane, and in a score. A score is the logarithm of the leader's odds."""
STORED_STEP = ONE // 64

FULL_LANE = (1 << LANE) - 1
HALF_LANE = 1 << LANE - 1
LOW_BITS = sum(1 << unit * LANE for unit in range(UNITS))
SIGN_BITS = LOW_BITS * HALF_LANE
AGAINST = (1 << UNITS // 2 * LANE) - 1
"""The lanes of the units that count against the leader. The others count in their favour."""

BY_RANK, BY_GAP, BY_SIZE, BY_SUPPORT, BY_TOP, ROWS = 0, 256, 416, 442, 458, 466


class Network:
    def __init__(self, weights: Iterable[Iterable[int]]) -> None:
        self.rows = [
            sum(weight * STORED_STEP << unit * LANE for unit, weight in enumerate(row))
            for row in weights
        ]

    def lanes(self, features: list[int]) -> int:
        """Each unit's input, raised by half a lane so that its top bit says "not negative"."""
        return sum(map(self.rows.__getitem__, features), SIGN_BITS)

    def score(self, leader: int, follower: int, levels: int) -> int:
        lanes = self.lanes(features_of(leader, follower, levels))
        firing = lanes & SIGN_BITS
        outputs = lanes & firing - (firing >> LANE - 1)
        # Modulo a full lane, an integer is the sum of its lanes, and an inverted lane is negative.
        return ((outputs ^ AGAINST) + HALF_LANE) % FULL_LANE - HALF_LANE


@cache
def trained() -> Network:
    return Network(map(int, line.split()) for line in WEIGHTS.read_text("ascii").splitlines())


def chance(score: float) -> float:
    return 1 / (1 + exp(-score / ONE))


def features_of(leader: int, follower: int, levels: int) -> list[int]:
    """The rows that describe a position. None depends on which element is which."""
    top, standings = _standings(levels)
    features = [
        top,
        BY_SIZE + (leader >> 16 & 15),
        BY_SIZE + 13 + (follower >> 16 & 15),
        BY_SUPPORT + (leader >> 18 & 12 | follower >> 20 & 3),
    ]
    for shift, rank, gap in standings:
        mine, theirs = leader >> shift & 7, follower >> shift & 7
        features += rank + 8 * mine + theirs, gap + mine, gap + 8 + theirs
    return features


@cache
def _standings(levels: int) -> tuple[int, tuple[tuple[int, int, int], ...]]:
    """For each token, how many stand above it, and how far it trails the top or leads the rest."""
    each = [levels >> shift & 15 for shift in SHIFTS]
    ranked = sorted(each, reverse=True)
    top, lead = ranked[0], min(ranked[0] - ranked[1], 3)
    return BY_TOP + top - 1, tuple(
        (
            shift,
            BY_RANK + 64 * ranked.index(level),
            BY_GAP + 16 * (lead if level == top else 3 + min(top - level, 6)),
        )
        for shift, level in zip(SHIFTS, each, strict=True)
    )
