"""Soluna's rivals. They use the rules alone, and nothing of the solver."""

from games.soluna.stacks import after_lift, lifts
from games.soluna.state import Lift


def at_random(view, moves, random):
    return random.choice(moves)


def fewest_replies(view, moves, random):
    """Leaves the opponent as few moves as it can, so never misses the last move."""
    replies = {
        move: len(list(lifts(after_lift(view.state.stacks, move))))
        for move in moves
        if isinstance(move, Lift)
    }
    fewest = min(replies.values(), default=None)
    return random.choice([move for move in moves if replies.get(move) == fewest])


RIVALS = {"random": at_random, "fewest replies": fewest_replies}
TRIALS = [
    (1, "random", 2, 0.6),
    (2, "level 1", 2, 0.6),
    (3, "level 2", 2, 0.6),
    (4, "level 3", 2, 0.6),
    (4, "fewest replies", 2, 0.95),
]
