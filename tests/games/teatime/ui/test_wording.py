import pytest

from games.contract import Refused
from games.position import Event
from games.registry import get_game
from tests.games.stepping import step
from tests.games.teatime.positions import (
    DEAL,
    NAMES,
    WHOLE_ROUND,
    deal,
    first_round,
    last_turn,
    undealt,
)

game = get_game("teatime")


def told(played):
    return [game.wording.note(note, NAMES) for note in played.notes]


@pytest.mark.parametrize(
    ("earlier", "move", "rule"),
    [
        ((), "a1-b1", "first turn, take exactly one card"),
        (("a1",), "a1-c1", "second turn, take only one or two"),
        (("a1", "b2"), "a1-d1", "at most three cards"),
        (("a1", "b2"), "a1-b3", "a1 and b3 are not in line"),
        (("a1", "b2"), "a2-c2", "a gap at b2"),
        (("a1", "b2"), "a2-b2", "no card at b2"),
        ((), "e1", "no cell e1. The grid runs from a1 to d3"),
        ((), "a1-a1", "write just a1"),
        ((), "hatter", "one cell, like b2"),
    ],
)
def test_a_refused_move_names_the_rule_that_it_breaks(earlier, move, rule):
    position = first_round(*earlier)
    with pytest.raises(Refused) as refusal:
        step(position, move)
    assert rule in game.explain(refusal.value)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("HcRq/pMhC", "3 rows of 4 cards"),
        ("HcRqP/mHc/RqPm", "3 rows of 4 cards"),
        (DEAL.swapcase(), "The card at a1 shows the wrong side"),
        ("HcRq/pMHC/RqPm", "The card at c2 shows the wrong side"),
        ("HhHh/hHhH/HhHm", "too few Hatter cards: this deal needs 11, and it holds 10"),
        ("tea", "rows of the letters"),
    ],
)
def test_a_refused_deal_says_what_is_wrong_with_it(rows, cause):
    with pytest.raises(Refused) as refusal:
        deal(undealt(), rows)
    assert cause in game.explain(refusal.value)


def test_a_deal_is_told_with_its_round_and_opener():
    dealt = first_round(*WHOLE_ROUND).apply(Event(None, DEAL))
    assert told(dealt) == ["Round 2 of 5 is dealt. south starts."]


def test_a_move_is_told_with_its_cards():
    assert told(step(first_round(), "a1")) == [
        "north takes a1: Hatter. Alice steps into its place."
    ]
    assert told(step(first_round("a1"), "b1-a1")) == [
        "south takes a1-b1: Alice, mirrored Cheshire Cat."
    ]


def test_collisions_are_told_by_character_and_then_the_rounds_end():
    assert told(step(last_turn("HcH", ["hhC", ""]), "a1-c1"))[1:] == [
        "north discards 2 colliding pairs of Hatter cards.",
        "north discards 1 colliding pair of Cheshire Cat cards.",
        "Round 5 ends, and south holds Alice.",
    ]
