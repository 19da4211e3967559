"""What a collection is likely to be worth at the end, given what is still to come."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, tanh

from games.teatime.cards import ALICE_POINTS, CHARACTERS, points
from games.teatime.state import State

MOST_HELD = 10
COUNTS = (*range(MOST_HELD + 1), *range(-MOST_HELD, 0))
"""In this order, a signed count is its own index."""

STEERING = {2: 0.15, 3: 0.5, 4: 0.6}
"""How far a player can bend their share of the cards towards those that they want."""

OPENER_POINTS = {2: (-0.5, 0.5, 0.35, 0.2), 3: (-0.3, -0.2), 4: (-0.5, -0.3)}
"""What opening the next round is worth, by seats, with one round left, with two, and so on."""

SPREAD = {2: (1.5, 3.0, 3.5, 4.0, 4.5), 3: (1.0, 3.5, 4.0), 4: (1.0, 4.0, 4.5)}
"""The lead that multiplies the odds of winning by e, by seats and then by rounds left."""


@dataclass(frozen=True)
class Forecast:
    """Values the holdings with which a round ends."""

    characters: tuple[tuple[float, ...], ...]
    """For each character, the points to expect from each signed count."""
    alice: float
    spread: float

    def chances(self, totals: Sequence[float]) -> list[float]:
        """Each seat's chance of winning, from the points that each can expect."""
        most = max(totals)
        odds = [exp((total - most) / self.spread) for total in totals]
        whole = sum(odds)
        return [share / whole for share in odds]


def forecast(state: State) -> Forecast:
    seats, left = state.seats, state.layout.rounds - state.round
    return Forecast(
        characters=tuple(expected_points(seats, copies) for copies in state.to_come),
        # In the last round she also breaks ties, which half a point does too.
        alice=OPENER_POINTS[seats][left - 1] if left else ALICE_POINTS + 0.5,
        spread=SPREAD[seats][left],
    )


def face_value() -> Forecast:
    """The score as it stands, which is all that a beginner sees."""
    return Forecast((expected_points(2, 0),) * len(CHARACTERS), ALICE_POINTS, SPREAD[2][0])


@cache
def expected_points(seats: int, copies: int) -> tuple[float, ...]:
    """The final points of each signed count of a character, with `copies` of it still to come.

    Each copy shows either side, and comes to this player with a chance near one in `seats`:
    higher where it helps, lower where it hurts.
    """
    if copies == 0:
        return tuple(float(points(count)) for count in COUNTS)
    later = expected_points(seats, copies - 1)

    def drift(count: int, side: int) -> float:
        gain = later[max(-MOST_HELD, min(count + side, MOST_HELD))] - later[count]
        return gain * (1 + STEERING[seats] * tanh(gain / 2)) / seats

    return tuple(later[count] + (drift(count, 1) + drift(count, -1)) / 2 for count in COUNTS)
