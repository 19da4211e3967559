"""Soluna's mind. Level 4 plays from the solver; the others see only so many moves ahead."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from games.minds import Mind, Puzzle, Verdict
from games.soluna.engine.puzzles import find_puzzle, grade_of
from games.soluna.engine.solver import Shape, losing_share, mover_wins, moves_left, shape_of
from games.soluna.stacks import after_lift, lifts
from games.soluna.state import Lift, Move, Opening, State, View

HORIZONS = {1: 2, 2: 4, 3: 6}
"""How many moves ahead each imperfect level sees, its own move included."""
CARELESSNESS = 1 / 3
"""How often level 1 does not look at the reply, so that a newcomer can beat it."""


class SolunaMind(Mind[State, Move, View]):
    stake = "round"
    sets_puzzles = True

    def choose(self, view: View, moves: Sequence[Move], level: int, random: Random) -> Move:
        state = view.state
        if state.choosing:
            return _choose_opening(state, level, random)
        horizon = 1 if level == 1 and random.random() < CARELESSNESS else HORIZONS.get(level)
        merits = {
            lift: _seen_merit(after, horizon) if horizon else _true_merit(after)
            for lift, after in _outcomes(state).items()
        }
        highest = max(merits.values())
        return random.choice([lift for lift, merit in merits.items() if merit == highest])

    def judge(self, state: State, seat: int, move: Move) -> Verdict[Move]:
        winning = _winning_moves(state)
        if not winning:
            return Verdict(exact=True, before=0, after=0, best=tuple(lifts(state.stacks)))
        kept = move in winning
        better = None if kept else winning[0]
        return Verdict(exact=True, before=1, after=int(kept), best=winning, better=better)

    def puzzle(self, state: State) -> Puzzle[Move] | None:
        grade = None if state.choosing else grade_of(shape_of(state.stacks))
        return None if grade is None else Puzzle(_winning_moves(state), grade)

    def puzzle_start(self, random: Random) -> State:
        return find_puzzle(random)


def _outcomes(state: State) -> dict[Lift, Shape]:
    """What each lift leaves to the opponent."""
    return {lift: shape_of(after_lift(state.stacks, lift)) for lift in lifts(state.stacks)}


def _winning_moves(state: State) -> tuple[Move, ...]:
    """The quickest first."""
    if state.choosing:
        return (Opening.START if mover_wins(shape_of(state.stacks)) else Opening.DEFER,)
    outcomes = _outcomes(state)
    winning = [lift for lift, after in outcomes.items() if not mover_wins(after)]
    return tuple(sorted(winning, key=lambda lift: moves_left(outcomes[lift])))


def _choose_opening(state: State, level: int, random: Random) -> Move:
    if level not in HORIZONS:
        return _winning_moves(state)[0]
    # No horizon reaches the end from a throw, but a good player knows that most openers lose.
    return Opening.DEFER if level == max(HORIZONS) else random.choice(list(Opening))


def _true_merit(after: Shape) -> Fraction:
    """The share of the replies that lose: all of them, after a winning move."""
    return losing_share(after) if mover_wins(after) else Fraction(1)


def _seen_merit(after: Shape, horizon: int) -> Fraction:
    """What a search to the horizon finds: the sooner a win or the later a loss, the better."""
    length = moves_left(after) + 1
    if length > horizon:
        return Fraction(0)
    return Fraction(-1 if mover_wins(after) else 1, length)
