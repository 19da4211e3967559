"""Play with no look ahead: the line that adds most to the mover's own holding."""

from collections.abc import Sequence
from random import Random

from games.teatime.engine.forecast import Forecast
from games.teatime.engine.packing import STEPS, Worth, pack
from games.teatime.grid import Line
from games.teatime.state import State


def worth_after(state: State, moves: Sequence[Line], forecast: Forecast) -> dict[Line, float]:
    worth, held, lines = Worth(forecast), pack(state, state.mover), state.layout.lines
    return {
        move: worth[held + sum(STEPS[state.grid[cell]] for cell in lines[move])] for move in moves
    }


def grab(
    state: State, moves: Sequence[Line], forecast: Forecast, blur: float, random: Random
) -> Line:
    """The line that looks best when each is overrated by up to `blur` points."""
    worth = worth_after(state, moves, forecast)
    return max(moves, key=lambda move: worth[move] + blur * random.random())
