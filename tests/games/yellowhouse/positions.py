"""Positions of The Yellow House, reached through the rules."""

from games.position import Event, Position
from games.yellowhouse.rules import YellowHouse
from tests.games.stepping import play

NAMES = ("north", "south")
DEAL = "MMMIIIPPPSSS/MMMMIIIIPPSS"


def undealt():
    return Position.start(YellowHouse(), 2, 0, {})


def deal(position=None, hands=DEAL):
    return (position or undealt()).apply(Event(None, hands)).position


def opened(*moves):
    """North leads. Both hands are as dealt; money and inspiration are at 3, the others at 1."""
    return play(deal(), "give money inspiration", "give money inspiration", *moves)


def north_runs_out(position, last):
    """From a fresh deal that north leads: south always passes, and north ends on `last`."""
    position = play(position, "give money skill", "give money skill")
    hand = dict(
        zip(("money", "inspiration", "passion", "skill"), position.state.hands[0], strict=True)
    )
    cards = sorted((word for word in hand for _ in range(hand[word])), key=last.__eq__)
    moves = [move for word in cards for move in (f"claim {word}", "pass")]
    return play(position, *moves[:-1])


def rounds_won_with(*last_cards):
    position = undealt()
    for last in last_cards:
        position = north_runs_out(deal(position, "MMMIIIPPPSSS/MMMIIIPPPSSS"), last)
    return position


def second_round(*moves):
    """North has scored passion."""
    return play(deal(rounds_won_with("passion")), *moves)
