from collections import Counter
from itertools import combinations_with_replacement, product
from random import Random

import msgspec
import pytest

from games.contract import Illegal
from games.soluna import stacks
from games.soluna.state import SYMBOLS
from tests.games.soluna.positions import (
    TWO_STACKS_LEFT,
    WHOLE_ROUND,
    first_round,
    second_round,
    throw,
    unthrown,
)
from tests.games.stepping import play

POSSIBLE_THROWS = {tuple(sorted(sides)) for sides in product(*stacks.DISCS)}


def test_just_the_throws_that_the_discs_can_show_are_accepted():
    accepted = set()
    for letters in combinations_with_replacement(sorted(SYMBOLS), 12):
        try:
            throw(unthrown(), "".join(letters))
        except Illegal:
            continue
        accepted.add(letters)
    assert accepted == POSSIBLE_THROWS


def test_any_symbol_is_as_likely_as_another_at_any_place():
    random = Random(1)
    seen = Counter(pair for _ in range(2000) for pair in enumerate(stacks.throw(random)))
    assert len(seen) == 12 * 4
    assert all(420 < count < 580 for count in seen.values())


def test_play_reaches_the_known_positions_and_the_known_share_is_won():
    won = {}

    def shape(position):
        heights = (sorted(len(s) for s in position if s.endswith(symbol)) for symbol in SYMBOLS)
        return tuple(sorted(map(tuple, heights)))

    def mover_wins(position):
        key = shape(position)
        if key not in won:
            replies = [
                mover_wins(stacks.after_lift(position, lift)) for lift in stacks.lifts(position)
            ]
            won[key] = not all(replies)
        return won[key]

    openings = {shape(opening): opening for opening in POSSIBLE_THROWS}
    winning = {tuple(map(len, key)) for key, opening in openings.items() if mover_wins(opening)}
    assert (len(openings), len(won), sum(won.values())) == (16, 1934, 1334)
    assert winning == {(1, 3, 4, 4), (0, 4, 4, 4), (0, 3, 4, 5)}


def test_a_lifted_stack_stays_on_top_and_leaves_its_place_empty():
    state = first_round("a>d").state
    assert (state.stacks[0], state.stacks[3]) == ("", "MS")


def test_a_stack_goes_on_its_own_height_or_its_own_symbol():
    moves = first_round("a>d", "g>j").legal_moves(0)
    assert [move for move in moves if move.startswith("d")] == ["d>b", "d>c", "d>j"]


def test_whoever_cannot_move_loses_the_round_and_opens_the_next():
    ended = first_round(*WHOLE_ROUND)
    assert (ended.scores, ended.to_move, ended.needs_deal) == ((1, 0), (), True)
    assert throw(ended).to_move == (1,)


def test_a_round_can_end_with_several_stacks_standing():
    ended = first_round(*TWO_STACKS_LEFT)
    assert sorted(len(stack) for stack in ended.state.stacks if stack) == [4, 8]
    assert (ended.scores, ended.needs_deal) == ((0, 1), True)


def test_the_match_ends_at_the_rounds_needed():
    level = second_round(*WHOLE_ROUND, rounds_to_win=2)
    assert (level.scores, level.over) == ((1, 1), False)
    ended = play(throw(level), *WHOLE_ROUND)
    assert (ended.winners, ended.needs_deal, ended.to_move) == ((0,), False, ())


def test_nobody_chooses_who_opens_the_first_round():
    assert "start" not in first_round(next_round="loser-chooses").legal_moves(0)


@pytest.mark.parametrize(("choice", "opener"), [("start", 1), ("defer", 0)])
def test_the_loser_may_choose_who_opens(choice, opener):
    choosing = second_round(next_round="loser-chooses")
    assert choosing.legal_moves(1) == ["start", "defer"]
    assert len(play(choosing, choice).legal_moves(opener)) == 12 * 11


def test_a_state_survives_being_stored_as_json():
    position = second_round("a>d")
    stored = msgspec.json.encode(position.state)
    assert msgspec.json.decode(stored, type=position.rules.state_type) == position.state
