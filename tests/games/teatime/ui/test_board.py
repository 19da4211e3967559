import re
from itertools import product

import pytest

from boardgames.boards import tabletop
from games.registry import get_game
from games.teatime.cards import NO_CARDS, collect
from games.teatime.ui.board import TeaTimeBoard
from games.teatime.ui.choices import colliding_cards
from tests.games.random_play import random_steps
from tests.games.stepping import play
from tests.games.teatime.positions import (
    NAMES,
    WHOLE_ROUND,
    first_round,
    last_turn,
    second_round,
    undealt,
)

board = TeaTimeBoard()


def drawn(position, viewer=0, reveal=False):
    context = board.context(position.view(viewer, reveal=reveal), NAMES)
    return " ".join(tabletop.draw(get_game("teatime"), context).split())


def choices(position):
    (seat,) = position.to_move
    offered = board.choices(position.view(seat), position.rules.legal_moves(position.state, seat))
    return dict(zip(position.legal_moves(seat), offered, strict=True))


def table_rows(html):
    body = re.search(r"<tbody>(.*?)</tbody>", html)[1]
    return [re.sub(r"<.*?>", " ", row).split() for row in body.split("</tr>")[:-1]]


def test_every_card_is_a_piece_with_a_spoken_name():
    html = drawn(first_round("a1", "b1-c1"))
    pieces = dict(re.findall(r'data-piece="(..)" aria-label="(.*?)"', html))
    assert " ".join(pieces) == "a1 d1 a2 b2 c2 d2 a3 b3 c3 d3"
    assert (pieces["a1"], pieces["d1"]) == ("Alice, a1", "mirrored Queen, d1")


def test_the_last_move_leaves_traces_and_its_cards_fly_from_them():
    html = drawn(first_round("a1", "a1-b1"))
    assert "Last move: south took Alice, mirrored Cheshire Cat." in html
    assert html.count("tea-trace") == 2
    assert re.findall(r'data-fly-from="(..)"', html) == ["a1", "b1"]


def test_a_line_is_offered_with_its_cards_and_what_collides():
    choice = choices(first_round("a1", "d3"))["b2-d2"]
    assert (choice.picks, choice.button) == (("b2", "c2", "d2"), "Take 3 cards")
    assert choice.label == (
        "Take b2-d2: March Hare, mirrored Hatter, Cheshire Cat. Score 22 (−4), 2 cards collide"
    )
    assert set(choice.marks) == {"held-0-M:gain", "held-0-C:gain", "c2:collide", "held-0-H:collide"}


def test_each_offer_promises_the_score_that_the_move_gives():
    for step in random_steps(get_game("teatime"), 3, 1):
        for seat in step.position.to_move:
            for move, choice in choices(step.position).items():
                assert choice.detail.startswith(f"Score {play(step.position, move).scores[seat]} ")


@pytest.mark.parametrize("held", ["", "H", "HH", "h", "hhh"])
def test_the_cards_marked_as_colliding_are_those_that_are_discarded(held):
    before = collect(NO_CARDS, held)[0]
    for cards in map("".join, product("HhA", repeat=3)):
        doomed, losing = colliding_cards(before, cards)
        after, pairs = collect(before, cards)
        kept = [card for card, lost in zip(cards, doomed, strict=True) if not lost and card != "A"]
        held_lost = len(held) + len(kept) - abs(after[0])
        assert sum(doomed) + held_lost == 2 * len(pairs)
        assert held_lost >= 0
        assert bool(losing) == bool(held_lost)


def test_the_prompt_says_how_many_cards_this_turn_may_take():
    assert [board.prompt(first_round(*WHOLE_ROUND[:turns]).view(0)) for turns in range(3)] == [
        "Take one card.",
        "Take one card, or two side by side.",
        "Take up to three cards in a line.",
    ]


def test_the_recap_shows_what_the_round_did_to_each_score():
    html = drawn(second_round())
    assert table_rows(html) == [["north", "−20", "10"], ["south", "−16", "14"]]
    assert "south gives Alice back (−4) and starts." in html


@pytest.mark.parametrize(
    ("moves", "open_for"), [((), [0, 1, None]), (("a1",), [0]), (("a1", "b1"), [])]
)
def test_the_recap_is_open_until_the_viewer_has_moved(moves, open_for):
    position = second_round(*moves)
    assert [seat for seat in (0, 1, None) if '"recap-1" open' in drawn(position, seat)] == open_for


def test_a_finished_match_adds_up_each_score_with_the_winner_first():
    html = drawn(play(last_turn("H", ["h", "C"]), "a1"))
    assert table_rows(html) == [["south", "1", "25", "4", "30"], ["north", "0", "30", "0", "30"]]
    assert html.count("tea-winner") == 1
    assert "recap" not in html


def test_a_match_that_ended_early_keeps_its_cards_and_shows_nobody_to_move():
    assert "tea-mover" in drawn(second_round())
    html = drawn(second_round(), reveal=True)
    assert html.count("data-piece") == 12
    assert "tea-mover" not in html
    assert "recap" not in html


def test_a_board_before_the_first_deal_has_no_cards():
    assert "data-piece" not in drawn(undealt())


def test_the_position_is_read_out_row_by_row():
    assert board.read_out(last_turn("H....m", ["qq", ""]).view(None), NAMES) == (
        "Round 5 of 5. Row 1: a1 Hatter. Row 2: b2 mirrored March Hare. "
        "north scores 28 with 2 mirrored Queen. south scores 34 with no character cards. "
        "south holds Alice."
    )
