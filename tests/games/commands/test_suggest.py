import json
from dataclasses import replace

import pytest

from games.registry import get_game
from games.thinking import Question, answer
from tests.games.random_play import random_match
from tests.games.test_minds import every_mind


def soluna(events):
    record, _ = random_match(get_game("soluna"), 2, 0)
    return replace(record, events=record.events[:events])


@every_mind
def test_each_seat_that_is_to_move_gets_its_bots_move(game, seats, call):
    record, steps = random_match(game, seats, 1)
    record, position = replace(record, events=record.events[:1]), steps[0].position
    for seat in position.to_move:
        options = ["--level", "1", "--seed", "7"]
        if seat != min(position.to_move):
            options += ["--seat", str(seat)]
        move = answer(Question.of(position, seat, level=1, seed=7))
        assert call("suggest", record, "--json", *options) == (0, f'{{"move": "{move}"}}\n', "")
        assert f"for {record.players[seat]}: {move}\n" in call("suggest", record, *options)[1]


def test_the_defaults_are_level_4_and_seed_0(call):
    record = soluna(2)
    plain = call("suggest", record)
    assert plain == call("suggest", record, "--level", "4", "--seed", "0", "--seat", "1")
    assert "Put the " in plain[1]
    assert len({call("suggest", record, "--seed", str(seed)) for seed in range(-1, 5)}) > 1


@pytest.mark.parametrize(
    ("events", "options", "reason"),
    [
        (0, [], "A deal is due"),
        (None, [], "The match is over"),
        (1, ["--seat", "1"], "Seat 1 is not to move"),
        (1, ["--seat", "2"], "no seat 2"),
    ],
)
def test_a_seat_with_no_move_is_a_refused_record(call, events, options, reason):
    status, out, _ = call("suggest", soluna(events), "--json", *options)
    assert (status, json.loads(out)["event"]) == (1, None)
    assert reason in json.loads(out)["error"]


@pytest.mark.parametrize(
    "option",
    [
        "--level=0",
        "--level=5",
        "--level=best",
        "--seat=-1",
        "--seat=north",
        "--seed=1.5",
        "--seed=",
    ],
)
def test_a_wrong_value_is_a_wrong_call(call, capsys, option):
    with pytest.raises(SystemExit, match="2"):
        call("suggest", soluna(1), option)
    assert f"argument {option.partition('=')[0]}: " in capsys.readouterr().err


@pytest.mark.parametrize("name", ["suggest", "review"])
def test_a_game_with_no_mind_is_refused(call, monkeypatch, name):
    monkeypatch.setattr(get_game("soluna"), "mind", None)
    status, out, err = call(name, soluna(1))
    assert (status, out) == (1, "")
    assert "Soluna has no bot" in err
