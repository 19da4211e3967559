import re

import pytest
from django.template.loader import render_to_string

from boardgames.boards import tabletop
from games.registry import get_game
from games.yellowhouse.ui.board import YellowHouseBoard
from tests.games.stepping import play
from tests.games.yellowhouse.positions import (
    NAMES,
    deal,
    opened,
    rounds_won_with,
    second_round,
    undealt,
)

board = YellowHouseBoard()
FULL_TRICK = ("claim skill", "strengthen passion", "claim money", "strengthen inspiration")


def context(position, viewer=0, names=NAMES, reveal=False):
    return board.context(position.view(viewer, reveal=reveal), names)


def drawn(position, viewer=0, **options):
    html = tabletop.draw(get_game("yellowhouse"), context(position, viewer, **options))
    return " ".join(html.split())


def flights(position, viewer=0):
    return re.findall(r'data-fly-from="(.*?)"', drawn(position, viewer))


def test_each_element_is_a_piece_with_a_spoken_name():
    assert re.findall(r'data-piece="(\w+)" aria-label="(.*?)"', drawn(opened(), 1)) == [
        ("money", "money: 4 cards, level 3"),
        ("inspiration", "inspiration: 4 cards, level 3"),
        ("passion", "passion: 2 cards, level 1"),
        ("skill", "skill: 2 cards, level 1"),
    ]


def test_a_gift_of_a_pair_picks_one_piece_twice_and_marks_where_its_token_goes():
    position = deal()
    choices = board.choices(position.view(0), position.rules.legal_moves(position.state, 0))
    marks = {choice.picks: choice.marks for choice in choices}
    assert marks["skill", "skill"] == ("skill-3:target",)


def test_the_level_to_beat_is_shown_only_while_there_is_one():
    assert "Level to beat <b>3</b>" in drawn(opened("claim money"), None)
    assert "Level to beat" not in drawn(opened("claim money", "pass"))
    assert "Level to beat" not in drawn(rounds_won_with("skill", "skill"))


def test_an_element_that_cannot_be_played_says_why_to_the_mover_alone():
    position = opened("claim money")
    why = dict(re.findall(r'data-piece="(\w+)"[^>]*data-why="(.*?)"', drawn(position, 1)))
    assert list(why) == ["money", "passion", "skill"]
    assert why["money"].startswith("This trick already has a claim of money.")
    assert why["skill"].startswith("Even with Support, claiming skill at level 4 takes 3 cards")
    assert "data-why" not in drawn(position, 0)


def test_a_chosen_gift_lies_face_down_for_all_but_its_giver():
    position = play(deal(), "give money skill")
    faces = [[card.face for card in context(position, seat)["laid"]] for seat in (0, 1, None)]
    assert faces == [["money", "skill"], ["back", "back"], ["back", "back"]]


def test_a_spectator_sees_two_counts_and_a_replay_both_hands():
    position = opened("claim money")
    plates = context(position, None)["plates"]
    assert [(p.held.size, p.held.shown) for p in plates] == [("12 in hand", ()), ("11 in hand", ())]
    assert "data-piece" not in drawn(position, None)
    plates = context(position, None, reveal=True)["plates"]
    assert ["".join(str(n) for _, n in plate.held.shown) for plate in plates] == ["4422", "2333"]


def test_support_moves_from_the_pool_to_its_user():
    shown = context(opened("claim money", "strengthen inspiration support"))
    assert len(shown["pool"]) == 4
    assert [len(plate.kept.support_used) for plate in shown["plates"]] == [1, 0]


def test_discards_count_among_the_played_cards():
    lanes = context(opened("claim money", "strengthen inspiration"))["lanes"]
    assert [lane.played for lane in lanes] == ["1/7", "2/7", "0/7", "0/7"]


def test_only_what_the_last_move_touched_flies():
    position = opened("claim money", "strengthen inspiration")
    assert flights(position, 0) == ["token-inspiration", "hand-1"]
    assert flights(position, 1) == ["token-inspiration", "inspiration"]
    assert flights(play(position, "pass")) == []
    assert flights(opened(*FULL_TRICK)) == ["token-inspiration", "hand-1"]


@pytest.mark.parametrize(
    ("moves", "sentence"),
    [
        ((), "The gifts have changed hands. north leads."),
        (("claim money",), "north claims money at level 3."),
        (("claim money", "pass"), "south passes, so north leads."),
        (FULL_TRICK, "All four elements are claimed, so south leads."),
    ],
)
def test_the_last_move_is_told(moves, sentence):
    assert context(opened(*moves))["last_move"] == sentence


def test_a_long_name_leaves_room_for_the_last_move():
    told = context(opened("claim money"), names=("n" * 30, "south"))["last_move"]
    assert told == "nnnnnnnnnnnnn… claims money at level 3."


def test_the_recap_names_the_scored_card_and_the_losers_count():
    html = drawn(second_round())
    assert "north wins round 1" in html
    assert "Their last card was passion, and they score it. south had 12 cards left." in html


@pytest.mark.parametrize(("gifts", "open_for"), [(0, [0, 1, None]), (1, [1]), (2, [])])
def test_the_recap_is_open_until_the_viewer_has_moved(gifts, open_for):
    position = second_round(*["give money skill"] * gifts)
    assert [seat for seat in (0, 1, None) if '"recap-1" open' in drawn(position, seat)] == open_for


@pytest.mark.parametrize(
    ("cards", "verdict"),
    [
        (("skill", "skill"), "Wins with two of one element"),
        (("money", "skill", "passion"), "Wins with three cards"),
    ],
)
def test_a_finished_match_shows_what_won_it_and_no_recap(cards, verdict):
    html = drawn(rounds_won_with(*cards))
    assert re.findall(r"<dd>(.*?)</dd>", html) == [verdict, "No cards scored"]
    assert tuple(re.findall(r'<svg role="img" aria-label="(\w+)"', html)) == cards
    assert "recap" not in html


def test_the_winning_card_still_counts_in_its_rounds_deck():
    assert context(rounds_won_with("skill", "skill"))["lanes"][3].played == "3/6"


def test_so_does_a_rounds_last_card_before_the_next_deal():
    assert context(rounds_won_with("skill"))["lanes"][3].played == "3/7"


def test_every_picture_on_the_board_is_among_the_pieces():
    defined = set(re.findall(r'id="(.*?)"', render_to_string("yellowhouse/pieces.svg")))
    html = drawn(opened(*FULL_TRICK)) + drawn(play(deal(), "give money skill"), 1)
    used = set(re.findall(r'href="#(.*?)"', html))
    assert len(used) == 9
    assert used <= defined


def test_a_board_before_the_first_deal_has_no_pieces():
    assert "data-piece" not in drawn(undealt())
