"""Accuracy and each round's facts, against the rules' own account."""

from dataclasses import replace

import pytest

from boardgames.reviews.accuracy import Accuracy, accuracy_of
from boardgames.reviews.rounds import Slip, rounds_of
from boardgames.reviews.story import story_of
from games.review import judge
from tests.playing import play_out, start
from tests.reviews.conftest import resigned, reviewed

pytestmark = pytest.mark.django_db


def test_accuracy_counts_only_the_moves_at_which_a_player_could_go_wrong():
    match = play_out(start(options={"rounds_to_win": 2}))
    reviewed(match)
    story, kept = story_of(match), []
    for number, step in enumerate(story.replay.steps, start=1):
        if step.event.seat == 0:
            before = story.replay.position_at(number - 1)
            moves = [replace(step.event, text=text) for text in before.legal_moves(0)]
            if {judge(number, before, move).after for move in moves} == {0, 1}:
                kept.append(judge(number, before, step.event).after)
    assert 0 < sum(kept) < len(kept)
    assert accuracy_of(story, 0) == Accuracy(len(kept), kept.count(0))


@pytest.mark.parametrize(
    ("decisions", "mistakes", "percent"), [(0, 0, None), (3, 1, 67), (500, 1, 99), (1, 0, 100)]
)
def test_only_faultless_play_gets_100(decisions, mistakes, percent):
    assert Accuracy(decisions, mistakes).percent == percent


def test_a_round_changes_hands_with_each_mistake():
    match = play_out(start())
    reviewed(match)
    story = story_of(match)
    rounds = rounds_of(story)
    won = tuple(sum(each.winner == seat for each in rounds) for seat in (0, 1))
    assert won == story.replay.steps[-1].position.scores
    for each in rounds:
        assert each.counts
        assert each.winner == (each.favoured + len(each.slips)) % 2


def test_a_round_that_was_resigned_has_no_winner():
    match = resigned()
    reviewed(match)
    [only] = rounds_of(story_of(match))
    assert (only.winner, only.played_out, only.counts) == (None, False, False)


def test_a_slip_is_early_in_the_middle_or_late():
    assert [Slip(0, 0, move, 6).third for move in range(1, 7)] == [0, 0, 1, 1, 2, 2]
