import json
from dataclasses import replace

import pytest

from games.position import Event
from games.record import Record
from games.registry import get_game
from tests.games.soluna.positions import NAMES, THROW, WHOLE_ROUND


@pytest.fixture
def record():
    moves = (Event(number % 2, move) for number, move in enumerate(WHOLE_ROUND))
    return Record(get_game("soluna"), NAMES, {}, 0, (Event(None, THROW), *moves))


def test_each_move_gets_an_entry(call, record):
    status, out, _ = call("review", record, "--json")
    entries = json.loads(out)["moves"]
    assert status == 0
    assert [entry["event"] for entry in entries] == list(range(2, 13))
    assert (entries[0]["before"], len(entries[0]["best"])) == ("loss", 132)
    assert entries[-1] == {
        "event": 12,
        "exact": True,
        "before": "win",
        "after": "win",
        "best": ["d>j", "j>d"],
    }


def test_people_are_told_the_same_mistakes_as_programs(call, record):
    entries = json.loads(call("review", record, "--json")[1])["moves"]
    slips = [entry for entry in entries if entry["before"] != entry["after"]]
    out = call("review", record)[1]
    assert out.count("Gives up the win.") == len(slips) > 0
    for entry in slips:
        line = out.split(f" {entry['event']}. ")[1].splitlines()[0]
        assert line.split("A mistake: ")[1].split()[0] in entry["best"]
    assert f"south made {sum(entry['event'] % 2 for entry in slips)} mistake" in out


def test_a_record_with_no_move_has_an_empty_review(call, record):
    dealt = replace(record, events=record.events[:1])
    assert call("review", dealt, "--json") == (0, '{"moves": []}\n', "")
    assert "No move has been played." in call("review", dealt)[1]


def test_estimates_and_hindsight_are_labelled(call, record, monkeypatch):
    exactly = record.game.mind.judge
    unsure = {"exact": False, "before": 0.6, "after": 1 / 3, "hindsight": True}
    monkeypatch.setattr(record.game.mind, "judge", lambda *move: replace(exactly(*move), **unsure))
    assert json.loads(call("review", record, "--json")[1])["moves"][-1] == {
        "event": 12,
        "exact": False,
        "chance_before": 0.6,
        "chance_after": 0.333,
        "preferred": ["d>j", "j>d"],
    }
    out = call("review", record)[1]
    assert "Estimated chance: 60% before, 33% after." in out
    assert "hindsight" in out
