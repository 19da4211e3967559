"""Reading an ending from a record that any program may have written."""

import pytest

from games.conclusion import concluded
from games.position import Position
from games.registry import get_game

START = Position.start(get_game("soluna").rules, 2, 0, {})


@pytest.mark.parametrize("facts", [{}, {"ending": None}, {"ranks": [1, 2]}, {"annulled": "no"}])
def test_a_record_without_an_ending_may_go_on(facts):
    assert concluded(START, facts) is None


@pytest.mark.parametrize(
    "ending",
    [
        {},
        {"kind": "rules"},
        {"kind": ["resigned"], "seat": 0},
        *({"kind": "resigned", "seat": seat} for seat in (2, -1, True, "0", None)),
    ],
)
def test_an_ending_that_cannot_be_understood_gives_no_result(ending):
    ended = concluded(START, {"ending": ending, "ranks": [1, 2]})
    assert (ended.early, ended.ranks) == (True, (None, None))
    assert concluded(START, ended.facts()) == ended


def test_places_come_from_the_ending_and_not_from_the_ranks_given():
    ended = concluded(START, {"ending": {"kind": " Resigned", "seat": 0}, "ranks": [1, 2]})
    assert ended.winners == [1]
