from collections import Counter

import pytest

from games.contract import Illegal
from games.registry import get_game
from tests.games.random_play import random_match
from tests.games.stepping import play
from tests.games.teatime.positions import (
    WHOLE_ROUND,
    deal,
    first_round,
    last_turn,
    second_round,
    undealt,
)


@pytest.mark.parametrize(
    ("seats", "rows", "columns", "rounds", "copies"),
    [(2, 3, 4, 5, 10), (3, 4, 4, 3, 8), (4, 4, 5, 3, 10)],
)
def test_the_deals_use_the_deck_up_exactly(seats, rows, columns, rounds, copies):
    record, _ = random_match(get_game("teatime"), seats, 0)
    deals = [event.text for event in record.events if event.seat is None]
    assert [list(map(len, text.split("/"))) for text in deals] == [[columns] * rows] * rounds
    assert Counter("".join(deals).replace("/", "").upper()) == dict.fromkeys("HCRQPM", copies)


@pytest.mark.parametrize("seats", [1, 5])
def test_it_takes_two_to_four_players(seats):
    with pytest.raises(Illegal, match="seat-count"):
        undealt(seats)


def test_a_deal_cannot_use_cards_that_an_earlier_round_took():
    cleared = first_round(*WHOLE_ROUND)
    assert deal(cleared, "HhHh/hHhH/RqPm").state.to_come[0] == 0
    with pytest.raises(Illegal, match="deal-count"):
        deal(cleared, "HhHh/hHhH/HqPm")


def test_the_first_turn_takes_one_card_and_puts_alice_in_its_place():
    assert first_round().legal_moves(0) == [column + row for row in "123" for column in "abcd"]
    state = first_round("b2").state
    assert (state.grid, state.alice) == ("HcRqpAhCRqPm", None)
    assert state.collections[0] == (0, 0, 0, 0, 0, 1)


def test_the_second_turn_takes_one_or_two():
    moves = first_round("b2").legal_moves(1)
    assert len(moves) == 12 + 9 + 8 + 12  # Single cards, then pairs across, down and slantwise.
    assert {"b2", "a1-b2", "b2-a3"} <= set(moves)


def test_later_turns_take_up_to_three_in_a_row_column_or_diagonal():
    moves = set(first_round("b2", "d3").legal_moves(0))
    assert {"a1-c1", "a1-a3", "a1-c3", "c1-a3", "a2-c2"} <= moves
    assert not {"a1-d1", "a1-b3", "d1-d3"} & moves


def test_cards_do_not_slide_into_a_gap():
    position = first_round("a1", "b2")
    assert position.state.grid == "AcRqp.hCRqPm"
    assert not {"b2", "a2-c2", "a1-c3", "b1-b3"} & set(position.legal_moves(0))


def test_alice_may_be_taken_alone_on_the_second_turn_and_is_worth_four():
    assert first_round().scores == (30, 30)
    assert first_round("a1", "a1").scores == (26, 34)


def test_play_passes_to_the_next_seat_and_wraps_round():
    moves = ("a1", "b1", "c1")
    movers = [first_round(*moves[:count], seats=3, first=1).to_move for count in range(4)]
    assert movers == [(1,), (2,), (0,), (1,)]


@pytest.mark.parametrize(
    ("held", "taken", "left"),
    [("HH", "HhH", 3), ("HHH", "ChC", 2), ("H", "hHh", 0), ("h", "HcH", 1), ("", "hHh", -1)],
)
def test_opposite_sides_collide_one_for_one(held, taken, left):
    assert play(last_turn(taken, [held, ""]), "a1-c1").state.collections[0][0] == left


@pytest.mark.parametrize("card", "Hh")
def test_a_character_scores_by_the_number_held_on_either_side(card):
    worths = [last_turn("Q", [card * count, ""]).scores[0] - 25 for count in range(8)]
    assert worths == [5, 1, 3, 6, 10, 15, 15, 15]


def test_whoever_took_alice_gives_her_up_at_the_deal_and_opens():
    ended, dealt = first_round(*WHOLE_ROUND), second_round()
    assert (ended.needs_deal, ended.scores) == (True, (10, 14))
    assert (dealt.to_move, dealt.scores) == ((1,), (10, 10))
    assert dealt.state.collections == ended.state.collections


def test_a_player_who_ends_a_round_with_alice_moves_twice_running():
    ended = first_round("a1", "b1-c1", "d1-d3", "a2-c2", "a3-c3", "a1")
    assert deal(ended).to_move == (1,)


def test_a_round_goes_on_while_alice_alone_is_left():
    assert play(last_turn("HA", ["", ""], alice=None), "a1").legal_moves(1) == ["b1"]


@pytest.mark.parametrize(
    ("held", "alice", "scores", "winners"),
    [
        (["HHHH", "C"], 1, (40, 30), (0,)),
        (["h", "C"], 1, (30, 30), (1,)),
        (["h", "", "CR"], 2, (30, 30, 26), (0, 1)),
        (["h", "", "CR", "M"], 3, (30, 30, 22, 30), (3,)),
    ],
)
def test_the_highest_total_wins_and_alice_breaks_a_tie(held, alice, scores, winners):
    before = last_turn("H", held, alice)
    end = play(before, "a1")
    assert (before.winners, end.scores, end.winners) == ((), scores, winners)
    assert not end.needs_deal
