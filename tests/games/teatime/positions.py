"""Tea Time positions: reached through the rules, or laid out for a late turn."""

from dataclasses import replace

from games.position import Event, Position
from games.teatime.cards import NO_CARDS, collect
from games.teatime.rules import TeaTime
from tests.games.stepping import play

NAMES = ("north", "south")
DEAL = "HcRq/pMhC/RqPm"
DEALS = {2: DEAL, 3: "HcRq/pMhC/RqPm/hCrQ", 4: "HcRqP/mHcRq/PmHcR/qPmHc"}
WHOLE_ROUND = ("a1", "a1-b1", "c1-d1", "a2-c2", "d2", "a3-c3", "d3")
"""South takes Alice, and north the last card.

North ends with H, R, q, C and m (10 points). South ends with c, M, h, R, q and Alice, having lost
both Caterpillars to a collision (14 points).
"""


def undealt(seats=2, first=0):
    return Position.start(TeaTime(), seats, first, {})


def deal(position, rows=DEAL):
    return position.apply(Event(None, rows)).position


def first_round(*moves, seats=2, first=0):
    return play(deal(undealt(seats, first), DEALS[seats]), *moves)


def second_round(*moves):
    return play(deal(first_round(*WHOLE_ROUND)), *moves)


def last_turn(grid, held, alice=1):
    """Seat 0 is to move in the last round. `grid` is the cards from a1 on, in reading order."""
    state = first_round(seats=len(held)).state
    late = replace(
        state,
        grid=grid.ljust(len(state.grid), "."),
        collections=tuple(collect(NO_CARDS, cards)[0] for cards in held),
        to_come=NO_CARDS,
        round=state.layout.rounds,
        turns=4,
        alice=alice,
    )
    return Position(TeaTime(), late)
