"""The Yellow House's bots, and the judge of its moves."""

from collections.abc import Sequence
from random import Random

from games.minds import Mind, Puzzle, Verdict
from games.yellowhouse.cards import Give, Move, Pass, other
from games.yellowhouse.engine import puzzles
from games.yellowhouse.engine.exact import Exact
from games.yellowhouse.engine.odds import odds_of, own_hand
from games.yellowhouse.engine.packed import after, goes_out
from games.yellowhouse.engine.prospects import FULL_EFFORT, Effort, Prospect, prospects
from games.yellowhouse.rules import YellowHouse
from games.yellowhouse.state import State, View, view_of

GLANCES = {1: Effort(hands=1), 2: Effort(hands=1), 3: Effort(hands=3)}
MISJUDGING = {1: 3.0, 2: 1.6, 3: 0.6}
"""The spread of the error that a level makes in the logarithm of each move's odds."""

CLEARLY_WORSE_SOLVED, CLEARLY_WORSE_GUESSED = 0.25, 0.35
REMEMBERED = 400_000
"""Proved positions kept from one verdict to the next. They save time, and change no answer."""


class YellowHouseMind(Mind[State, Move, View]):
    stake = "round"
    sets_puzzles = True

    def __init__(self) -> None:
        self._proved: dict[int, bool] = {}

    def choose(self, view: View, moves: Sequence[Move], level: int, random: Random) -> Move:
        if len(moves) == 1:
            return moves[0]
        if level in GLANCES:
            return _at_a_glance(view, moves, level, random)
        found = prospects(view, moves, FULL_EFFORT)
        return max(random.sample(moves, len(moves)), key=lambda move: found[move].rank)

    def judge(self, state: State, seat: int, move: Move) -> Verdict[Move]:
        moves = YellowHouse().legal_moves(state, seat)
        better: Move | None = None
        if len(moves) > 1 or isinstance(move, Give):
            # From the view alone, so that neither good nor bad luck has a say in the blame.
            found = prospects(view_of(state, seat, reveal=False), moves, FULL_EFFORT)
            best = max(moves, key=lambda each: found[each].rank)
            if _clearly_worse(found[move], found[best]):
                better = best
            if isinstance(move, Give):
                return Verdict(False, found[best].chance, found[move].chance, (best,), better)
        winning = self._winning(state, seat, moves)
        before, kept = float(bool(winning)), float(move in winning)
        return Verdict(True, before, kept, winning or tuple(moves), better, hindsight=True)

    def puzzle(self, state: State) -> Puzzle[Move] | None:
        return puzzles.find_puzzle(state)

    def puzzle_start(self, random: Random) -> State:
        return puzzles.likely_puzzle(random)

    def sure_moves(self, state: State, seat: int, moves: Sequence[Move]) -> tuple[Move, ...]:
        return puzzles.sure_moves(state)

    def defence(self, state: State) -> Move:
        return puzzles.defence(state)

    def _winning(self, state: State, seat: int, moves: Sequence[Move]) -> tuple[Move, ...]:
        if len(self._proved) > REMEMBERED:
            self._proved = {}
        exact, hand, opposing = Exact(self._proved), state.hands[seat], state.hands[other(seat)]
        return tuple(move for move in moves if exact.won(after(state.table, hand, opposing, move)))


def _at_a_glance(view: View, moves: Sequence[Move], level: int, random: Random) -> Move:
    if not view.giving:
        hand, unseen = own_hand(view), odds_of(view).unseen
        if last := [move for move in moves if goes_out(after(view.table, hand, unseen, move))]:
            return last[0]
    if level == 1:
        moves = [move for move in moves if move != Pass()]
    found = prospects(view, moves, GLANCES[level])

    def misjudged(move: Move) -> float:
        chance = found[move].chance
        return chance / (1 - chance + 1e-9) * random.lognormvariate(0, MISJUDGING[level])

    return max(moves, key=misjudged)


def _clearly_worse(played: Prospect, preferred: Prospect) -> bool:
    """Spares a player who risked the round for the match, or took the round and not the match."""
    margin = CLEARLY_WORSE_SOLVED if played.solved else CLEARLY_WORSE_GUESSED
    return min(preferred.chance - played.chance, preferred.worth - played.worth) >= margin
