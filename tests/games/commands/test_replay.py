import json
from dataclasses import replace

import pytest

from games.commands.replay import Command
from games.registry import get_game
from tests.games.random_play import as_bytes, every_table, random_match


@pytest.fixture
def replay(tmp_path, capsys):
    def run(record, *options):
        path = tmp_path / "match.json"
        path.write_bytes(as_bytes(record))
        status = Command("replay", [*options, str(path)]).run()
        out, err = capsys.readouterr()
        return status, out, err

    return run


@pytest.fixture
def record():
    return random_match(get_game("soluna"), 2, 0)[0]


@every_table
def test_a_finished_match_is_told_with_its_log_and_winner(game, seats, replay):
    record, steps = random_match(game, seats, 0)
    status, out, _ = replay(record, "--log")
    assert status == 0
    assert game.title in out
    assert record.players[steps[-1].position.winners[0]] in out.split("The match is over")[-1]
    assert f"[{record.events[1].text}]" in " ".join(out.split())


@every_table
def test_an_unfinished_match_says_what_is_due(game, seats, replay):
    record, steps = random_match(game, seats, 0)
    assert "A deal is due." in replay(replace(record, events=()))[1]
    move = steps[0].position.legal_moves(0)[0]
    out = replay(replace(record, events=record.events[:1]))[1]
    assert move in " ".join(out.split("north is to move:")[1].split())


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ({"kind": "resigned", "seat": 1}, "south resigned."),
        ({"kind": "resigned", "seat": 2}, "before it was played out."),
        ({"kind": "annulled"}, "before it was played out."),
    ],
)
def test_an_early_ending_is_told_and_changes_no_key_of_the_rules(replay, record, ending, words):
    unfinished = replace(record, events=record.events[:2])
    ended = replace(unfinished, extra={"ending": ending})
    assert replay(ended)[1].strip().endswith(words)
    with_ending, without = (json.loads(replay(one, "--json")[1]) for one in (ended, unfinished))
    assert with_ending.items() > without.items()


def test_control_characters_in_names_stay_text(replay, record):
    _, out, _ = replay(replace(record, players=("\x1b[2J\x9b\nZoë", "\u202e")))
    assert r"\x1b[2J\x9b\nZoë" in out
    assert not set(out) & set("\x1b\x9b\u202e")


def test_a_refusal_for_people_goes_to_standard_error_with_its_event(replay, record):
    status, out, err = replay(replace(record, events=record.events[:1] * 2))
    assert (status, out) == (1, "")
    assert "match.json: refused at event 2. No deal is due" in err


def test_unreadable_files_are_refused_and_do_not_stop_the_others(tmp_path, capsys, record):
    (tmp_path / "good").write_bytes(as_bytes(record))
    files = [str(tmp_path), str(tmp_path / "missing"), str(tmp_path / "good")]
    assert Command("replay", [files[0], "--json", *files[1:]]).run() == 1
    folder, missing, good = map(json.loads, capsys.readouterr().out.splitlines())
    assert folder == {"error": "The file cannot be read: Is a directory.", "event": None}
    assert "No such file" in missing["error"]
    assert good["over"]
