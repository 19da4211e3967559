import re

import pytest
from django.utils import translation

from boardgames.boards import tabletop
from games.registry import get_game
from games.soluna.ui.board import SolunaBoard
from games.soluna.ui.layout import MOST_RISE, pile
from tests.games.soluna.positions import (
    NAMES,
    TWO_STACKS_LEFT,
    WHOLE_ROUND,
    first_round,
    second_round,
    throw,
    unthrown,
)

board = SolunaBoard()


def drawn(position, viewer=0, names=NAMES):
    html = tabletop.draw(get_game("soluna"), board.context(position.view(viewer), names))
    return " ".join(html.split())


def choices(position):
    (seat,) = position.to_move
    return board.choices(position.view(seat), position.rules.legal_moves(position.state, seat))


def test_a_move_is_picked_by_its_two_stacks_in_order():
    position = first_round("a>d")
    offered = {">".join(choice.picks): choice for choice in choices(position)}
    assert list(offered) == position.legal_moves(1)
    assert offered["d>b"].label == "Put the sun stack of 2 (d) on the sun stack of 1 (b)"


def test_who_opens_is_chosen_by_buttons():
    offered = choices(second_round(next_round="loser-chooses"))
    assert [(choice.picks, choice.button) for choice in offered] == [
        ((), "I start"),
        ((), "They start"),
    ]


def test_every_stack_is_a_piece_with_a_spoken_name():
    pieces = dict(re.findall(r'data-piece="(.)" aria-label="(.*?)"', drawn(first_round("a>d"))))
    assert "".join(pieces) == "bcdefghijkl"
    assert (pieces["d"], pieces["l"]) == ("D: sun stack of 2, just moved", "L: comet stack of 1")


def test_every_disc_is_drawn_once():
    for played in range(len(WHOLE_ROUND) + 1):
        html = drawn(first_round(*WHOLE_ROUND[:played], rounds_to_win=1))
        assert len(re.findall(r'href="#soluna-[SMTC]"', html)) == 12


def test_just_the_lifted_discs_fly_from_where_they_lay():
    html = drawn(first_round("a>d", "g>j", "d>j"))
    ((source, flying),) = re.findall(r'data-fly-from="(.)"(.*?)</span>', html)
    assert (source, re.findall(r"#soluna-(.)", flying)) == ("d", ["M", "S"])


def test_a_stack_that_fits_nowhere_says_why():
    html = drawn(first_round("b>a", "c>a"))
    assert re.findall(r'data-piece="(.)"[^>]*data-why', html) == ["a"]


def test_the_tallest_stack_stays_within_its_place():
    offsets = [float(offset) for _symbol, offset in pile("S" * 12).resting]
    assert len(set(offsets)) == 12
    assert min(offsets) == -MOST_RISE


def test_coordinates_keep_their_decimal_point_in_any_language():
    with translation.override("de"):
        html = drawn(first_round("a>d"))
    assert 'y="-11.0"' in html
    assert 'x1="12.5%"' in html


def test_the_recap_shows_the_final_stacks_and_who_could_not_move():
    html = drawn(throw(first_round(*TWO_STACKS_LEFT)))
    assert "south wins round 1" in html
    assert "south put a sun stack of 4 on a moon stack of 4." in html
    assert "north could not move" in html
    assert re.findall(r'role="img" aria-label="(.*?)"', html) == [
        "sun stack of 8",
        "comet stack of 4",
    ]


@pytest.mark.parametrize(
    ("moves", "open_for"), [((), [0, 1, None]), (("a>b",), [0]), (("a>b", "c>d"), [])]
)
def test_the_recap_is_open_until_the_viewer_has_moved(moves, open_for):
    position = second_round(*moves)
    assert [seat for seat in (0, 1, None) if '"recap-1" open' in drawn(position, seat)] == open_for


def test_a_finished_match_shows_who_won_each_round_and_no_recap():
    html = drawn(first_round(*WHOLE_ROUND, rounds_to_win=1))
    assert re.findall(r"<dt>(.*?)</dt> <dd>(.*?)</dd>", html) == [
        ("north", "Won round 1"),
        ("south", "No rounds won"),
    ]
    assert "recap" not in html


def test_names_stay_text():
    html = drawn(second_round(), names=("<b>", "<i>"))
    assert "&lt;b&gt; wins round 1" in html
    assert "<b>" not in html
    assert "<i>" not in html


def test_a_board_before_the_first_throw_is_an_empty_sky():
    assert "data-piece" not in drawn(unthrown())


def test_the_position_is_read_out_stack_by_stack():
    assert board.read_out(second_round(*WHOLE_ROUND[:-1]).view(None), NAMES) == (
        "Round 2, first to 4. north has 1, and south has 0. "
        "D: sun stack of 6. J: star stack of 6, just moved."
    )
