import json
from dataclasses import replace

import pytest

from games.position import Event
from games.position_text import read_position
from games.record import Record
from games.registry import get_game
from tests.games.random_play import random_match

SOLUNA, YELLOW_HOUSE = get_game("soluna"), get_game("yellowhouse")
THROWN = Record(SOLUNA, ("north", "south"), {}, 0, (Event(None, "SSSSMMMMTTTC"),))
DEALT = Record(YELLOW_HOUSE, ("north", "south"), {}, 0, (Event(None, "SSSMMMIIIPPP/MMMMIIIIPPSS"),))


def test_it_gives_the_position_and_the_result_of_every_move(call):
    status, out, _ = call("analyse", THROWN, "--json")
    line = json.loads(out)
    assert status == 0
    assert read_position(SOLUNA, line["position"]).state.stacks == tuple("SSSSMMMMTTTC")
    assert len(line["moves"]) == 132
    assert {json.dumps(entry) for entry in line["moves"].values()} == {
        '{"exact": true, "result": "win"}',
        '{"exact": true, "result": "loss"}',
    }


def test_a_chosen_seats_gifts_get_chances(call):
    moves = json.loads(call("analyse", DEALT, "--json", "--seat", "1")[1])["moves"]
    assert sorted(moves) == sorted(DEALT.end().legal_moves(1))
    assert all(entry.keys() == {"exact", "chance"} for entry in moves.values())
    assert all(not entry["exact"] and 0 < entry["chance"] < 1 for entry in moves.values())


def test_people_read_the_best_move_first_and_what_it_rests_on(call):
    out = call("analyse", THROWN)[1]
    assert "north to move. Each mark is the round’s result" in out
    assert out.index("Wins in") < out.index("Loses in")


@pytest.mark.parametrize(
    ("record", "options"),
    [
        (replace(THROWN, events=()), ()),
        (random_match(SOLUNA, 2, 0)[0], ()),
        (THROWN, ("--seat", "1")),
        (THROWN, ("--seat", "2")),
    ],
)
def test_it_refuses_as_suggest_does(call, record, options):
    refused = call("analyse", record, "--json", *options)
    assert refused[0] == 1
    assert refused == call("suggest", record, "--json", *options)


def test_a_game_without_a_notation_has_no_position_and_one_without_a_mind_is_refused(
    call, monkeypatch
):
    monkeypatch.setattr(SOLUNA, "notation", None)
    assert json.loads(call("analyse", THROWN, "--json")[1])["position"] is None
    monkeypatch.setattr(SOLUNA, "mind", None)
    assert "has no bot" in call("analyse", THROWN)[2]
