"""Tea Time's bots, reviews and puzzles."""

from collections.abc import Sequence
from random import Random

from games.minds import Mind, Puzzle, Verdict
from games.teatime.engine.duel import Duel
from games.teatime.engine.forecast import face_value, forecast
from games.teatime.engine.greedy import grab
from games.teatime.engine.puzzles import find_puzzle, likely_puzzle, solvable
from games.teatime.engine.tree import Tree
from games.teatime.engine.verdicts import estimate_duel, estimate_table, prove
from games.teatime.grid import Line
from games.teatime.state import State, View

BLUR = {1: 3, 2: 2}
"""By how many points the low levels may misjudge a line."""
NODES = {3: 600, 4: 20_000}
"""How many positions the tree search visits, by level."""
TEMPTATION = 0.25
"""How often the tree search expects an opponent to take the most points at once."""
LEAD_STEP = 0.25
"""Level 4 tells forecast leads apart to this many points."""


class TeaTimeMind(Mind[State, Line, View]):
    stake = "match"
    sets_puzzles = True

    def choose(self, view: View, moves: Sequence[Line], level: int, random: Random) -> Line:
        state, moves = view.table, sorted(moves)
        if len(moves) == 1:
            return moves[0]
        if level == 1:
            return grab(state, moves, face_value(), BLUR[level], random)
        if level == 2:
            return grab(state, moves, forecast(state), BLUR[level], random)
        if level == 4 and state.seats == 2:
            # A last round's leads are whole points, with half a point for the tie-break.
            step = 1 if solvable(state) else LEAD_STEP
            return random.choice(Duel(state).best(moves, step, stop_at_one=True)[0])
        return Tree(state, forecast(state), random, TEMPTATION).search(NODES[level])

    def judge(self, state: State, seat: int, move: Line) -> Verdict[Line]:
        if solvable(state):
            return prove(state, move)
        return estimate_duel(state, move) if state.seats == 2 else estimate_table(state, move)

    def puzzle(self, state: State) -> Puzzle[Line] | None:
        return find_puzzle(state)

    def puzzle_start(self, random: Random) -> State:
        return likely_puzzle(random)
