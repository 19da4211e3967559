import pytest

from games.contract import Refused
from games.position import Event
from games.soluna.ui.wording import SolunaWording
from tests.games.soluna.positions import (
    NAMES,
    THROW,
    WHOLE_ROUND,
    first_round,
    second_round,
    throw,
    unthrown,
)
from tests.games.stepping import step

wording = SolunaWording()


def refusal(action, position, text):
    with pytest.raises(Refused) as refused:
        action(position, text)
    return wording.refusal(refused.value)


def log(taken):
    return [wording.note(note, NAMES) for note in taken.notes]


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("d>g", "Pick one of height 2, or one with a sun on top."),
        ("e>d", "Pick one of height 1, or one with a moon on top."),
        ("g>d", "Pick one of height 1, or one with stars on top."),
        ("j>d", "Pick one of height 1, or one with a comet on top."),
        ("a>b", "There is no stack at a."),
        ("b>a", "There is no stack at a."),
        ("b>b", "cannot go on itself"),
        ("defer", "already settled"),
        ("pass", "as in a>d"),
    ],
)
def test_a_refused_move_names_the_rule(move, words):
    assert words in refusal(step, first_round("a>d"), move)


def test_a_loser_who_stacks_too_soon_is_told_to_choose():
    choosing = second_round(next_round="loser-chooses")
    assert "First choose who moves first" in refusal(step, choosing, "a>b")


@pytest.mark.parametrize(
    ("letters", "words"),
    [
        ("SSSSSSSMMTTC", "one symbol shows 7 times"),
        ("SSSSSSMMMMMT", "two symbols show 11 times"),
        ("SUN", "twelve letters"),
    ],
)
def test_a_refused_throw_says_why(letters, words):
    assert words in refusal(throw, unthrown(), letters)


def test_the_log_says_who_opens():
    assert log(unthrown(first=1).apply(Event(None, THROW))) == [
        "Round 1: the discs are thrown, and south starts."
    ]


def test_the_log_names_the_stacks_and_who_could_not_move():
    assert log(step(first_round(*WHOLE_ROUND[:-1]), WHOLE_ROUND[-1])) == [
        "north put a sun stack of 6 (d) on a star stack of 6 (j).",
        "south cannot move, so north wins round 1.",
    ]


def test_the_log_follows_the_losers_choice():
    thrown = first_round(*WHOLE_ROUND, next_round="loser-chooses").apply(Event(None, THROW))
    assert log(thrown) == ["Round 2: the discs are thrown, and south chooses who starts."]
    assert log(step(thrown.position, "start")) == ["south chose to start."]
    assert log(step(thrown.position, "defer")) == ["south chose to let north start."]


def test_a_score_counts_rounds():
    assert [wording.score(score) for score in (0, 1, 2)] == ["0 rounds", "1 round", "2 rounds"]


def test_option_values_are_put_in_words():
    assert wording.option_value("next_round", "loser-starts") == "The loser starts"
    assert wording.option_value("rounds_to_win", 3) == "3"
