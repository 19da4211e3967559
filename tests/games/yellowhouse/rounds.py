"""Seeded part-played rounds, and a plain search on the real rules to check the solvers by."""

from dataclasses import replace
from functools import cache
from random import Random

from games.yellowhouse.cards import SEATS, other
from games.yellowhouse.rules import YellowHouse
from games.yellowhouse.state import view_of

RULES = YellowHouse()


def random_match(seed):
    """Each state of a match of random moves, with a seat that is to move."""
    random = Random(seed)
    state = RULES.setup(2, seed % 2, {})
    while not RULES.winners(state):
        if RULES.needs_deal(state):
            state = RULES.apply_deal(state, RULES.draw_deal(state, random))
        seat = random.choice(RULES.to_move(state))
        yield state, seat
        state = RULES.apply_move(state, seat, random.choice(RULES.legal_moves(state, seat)))


def endings(seed, cards):
    """In each round of a random match, the first turn with at most so many cards in play."""
    seen = set()
    for state, seat in random_match(seed):
        if sum(map(sum, state.hands)) <= cards and state.table.round not in seen:
            seen.add(state.table.round)
            yield state, seat


def seen_by(state, seat):
    return view_of(state, seat, reveal=False)


def facing(state, seat, opposing):
    hands = tuple(opposing if owner == other(seat) else state.hands[seat] for owner in SEATS)
    return replace(state, hands=hands)


def plainly_winning(state, seat, last_cards=range(4)):
    """The moves that win the round for a seat on one of `last_cards`, with nothing pruned."""

    @cache
    def won(state):
        table = state.table
        if not table.in_round:
            return table.turn == seat and table.scored[seat][-1] in last_cards
        results = [won(after(state, move)) for move in RULES.legal_moves(state, table.turn)]
        return any(results) if table.turn == seat else all(results)

    return [move for move in RULES.legal_moves(state, seat) if won(after(state, move))]


def after(state, move):
    """Of the finished tricks only the uses of Support are kept, so that like states are equal."""
    state = RULES.apply_move(state, state.table.turn, move)
    supported = [play for trick in state.table.tricks for play in trick if play.support]
    return replace(state, table=replace(state.table, tricks=(tuple(supported),)))
