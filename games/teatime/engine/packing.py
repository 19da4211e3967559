"""A holding packed into one integer, so that taking cards is an addition."""

from games.teatime.cards import ALICE, CHARACTERS
from games.teatime.engine.forecast import Forecast
from games.teatime.state import State

WIDTH = 5
FIELD = (1 << WIDTH) - 1
ZERO = 1 << (WIDTH - 1)
"""What a field holds for a count of none, so that mirrored counts stay positive."""

STEPS = {
    ALICE: 1 << WIDTH * len(CHARACTERS),
    **{card: 1 << WIDTH * index for index, card in enumerate(CHARACTERS)},
    **{card.lower(): -1 << WIDTH * index for index, card in enumerate(CHARACTERS)},
}
"""What taking each card adds."""


def pack(state: State, seat: int) -> int:
    counts = state.collections[seat]
    held = sum((count + ZERO) << WIDTH * index for index, count in enumerate(counts))
    return held + (STEPS[ALICE] if state.alice == seat else 0)


class Worth(dict[int, float]):
    """The points that a forecast gives each packed holding, worked out on first use."""

    def __init__(self, forecast: Forecast) -> None:
        self.forecast = forecast

    def __missing__(self, held: int) -> float:
        # Unrolled, as this is the searches' innermost step.
        first, second, third, fourth, fifth, sixth = self.forecast.characters
        self[held] = worth = (
            first[(held & FIELD) - ZERO]
            + second[(held >> WIDTH & FIELD) - ZERO]
            + third[(held >> 2 * WIDTH & FIELD) - ZERO]
            + fourth[(held >> 3 * WIDTH & FIELD) - ZERO]
            + fifth[(held >> 4 * WIDTH & FIELD) - ZERO]
            + sixth[(held >> 5 * WIDTH & FIELD) - ZERO]
            + self.forecast.alice * (held >> 6 * WIDTH)
        )
        return worth
