"""Positions with one winning move, and how hard each is."""

from fractions import Fraction
from random import Random

from games.minds import GRADES
from games.soluna.engine.solver import (
    Shape,
    losing_share,
    mover_wins,
    moves_left,
    shape_of,
    successors,
)
from games.soluna.rules import SolunaRules
from games.soluna.state import State

LONGEST_EASY = 3
LONGEST_MEDIUM = 5
"""In moves to the round's end, both players' counted."""
GUESSABLE = Fraction(1, 2)
"""Where at most this share of the moves lose, a puzzle is a grade easier."""


def grade_of(shape: Shape) -> int | None:
    """None unless all the winning moves make the same shape, and some other move loses."""
    following = successors(shape)
    if len(following) < 2 or sum(not mover_wins(after) for after, _count in following) != 1:
        return None
    length = moves_left(shape)
    grade = 1 + (length > LONGEST_EASY) + (length > LONGEST_MEDIUM)
    return max(1, grade - (losing_share(shape) <= GUESSABLE))


def find_puzzle(random: Random) -> State:
    """Plays one-round matches at random until one passes a puzzle. Each grade is as likely."""
    rules, wanted = SolunaRules(), random.choice(GRADES)
    while True:
        state = State(rounds_to_win=1, loser_chooses=False, turn=random.randrange(2))
        state = rules.apply_deal(state, rules.draw_deal(state, random))
        found = []
        while not state.round_over:
            if grade_of(shape_of(state.stacks)) == wanted:
                found.append(state)
            move = random.choice(rules.legal_moves(state, state.turn))
            state = rules.apply_move(state, state.turn, move)
        if found:
            return random.choice(found)
