"""Soluna positions, reached through the rules."""

from games.position import Event, Position
from games.soluna.rules import SolunaRules
from tests.games.stepping import play

NAMES = ("north", "south")
THROW = "SSSMMMTTTCCC"
FOUR_THREES = ("b>a", "c>a", "e>d", "f>d", "h>g", "i>g", "k>j", "l>j")
WHOLE_ROUND = (*FOUR_THREES, "a>d", "g>j", "d>j")
"""The opener makes the last move, which leaves one stack of twelve at j."""
TWO_STACKS_LEFT = ("a>b", "c>d", "e>f", "g>h", "i>j", "k>l", "b>d", "f>h", "l>j", "d>h")
"""The opener cannot move: a sun stack of eight and a comet stack of four remain."""


def unthrown(first=0, **options):
    return Position.start(SolunaRules(), 2, first, options)


def throw(position, letters=THROW):
    return position.apply(Event(None, letters)).position


def first_round(*moves, **options):
    return play(throw(unthrown(**options)), *moves)


def second_round(*moves, **options):
    """North has won the first round."""
    return play(throw(first_round(*WHOLE_ROUND, **options)), *moves)
