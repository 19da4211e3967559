import json
import os
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest

from games.commands.arena import Command
from games.conclusion import concluded
from games.record import read_record
from tests.games import tutorial
from tests.site import ROOT

SHORT = ("--option", "rounds_to_win=1")
BOT = """
import json, os, pathlib, subprocess, sys, time
with open("starts", "a") as starts:
    starts.write("x")
for line in sys.stdin:
    match = json.loads(line)
    with open("heard", "a") as heard:
        heard.write(line)
    answer = json.dumps({"move": match["legal"][0]})
    %s
    print(answer, flush=True)
"""
SHELL_BOT = r"""#!/bin/sh
while read -r line; do
    legal=${line#*'"legal":["'}
    echo "{\"move\": \"${legal%%'"'*}\"}"
done
"""


@pytest.fixture
def arena(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        assert Command("arena", arguments).run() == 0
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in arguments else out, err

    return run


def bot(mischief="pass"):
    Path("my bot.py").write_text(BOT % mischief)
    return shlex.join([sys.executable, "-S", "my bot.py"])


def records(folder="saved"):
    return [read_record(path.read_bytes()) for path in sorted(Path(folder).iterdir())]


def deals(record):
    return [event.text for event in record.events if event.seat is None]


def test_the_tutorials_bots_run_and_the_second_beats_level_1(arena):
    tutorial.save_programs(Path())
    first, second = tutorial.calls("arena soluna")
    for call in (first, second):
        totals, _ = arena(*call[1:], "--json")
        assert totals["faults"] == [0, 0]
    assert totals["wins"][0] >= 18
    assert read_record(Path("games/match-01.json").read_bytes()).end().over


def test_seats_rotate_over_the_same_deals_and_the_totals_are_those_of_the_records(arena):
    players = ["level1", bot(), " LEVEL 1"]
    totals, err = arena(" TeaTime", *players, "--matches", "6", "--records", "saved", "--json")
    saved = records()
    assert [each.players.index(players[1]) for each in saved] == [1, 0, 2] * 2
    assert deals(saved[0]) == deals(saved[1]) == deals(saved[2]) != deals(saved[3])
    won = sum(each.players.index(players[1]) in each.end().winners for each in saved)
    assert (totals["wins"][1], totals["faults"], err) == (won, [0, 0, 0], "")
    assert sum(totals["wins"]) == sum(len(each.end().winners) for each in saved)
    assert Path("starts").read_text() == "x"


def test_a_seed_fixes_every_move(arena):
    for folder, seed in [("one", "1"), ("same", "1"), ("other", "2")]:
        arena("soluna", "level1", "level2", *SHORT, "--seed", seed, "--records", folder)
    assert records("one") == records("same") != records("other")


def test_people_get_rates_with_intervals(arena):
    out, _ = arena("soluna", "level1", bot("answer = '{}'"), "--matches", "10")
    assert out.startswith("Soluna: 10 matches, seed 0\n")
    assert re.search(r"^level1 +10 +100% +72% - 100% +0$", out, re.M)
    assert re.search(r"bot.py' +0 +0% +0% - 28% +10$", out, re.M)


def test_a_program_is_sent_the_promised_keys_and_no_hidden_card(arena):
    arena("yellowhouse", bot(), "level1", "--matches", "2")
    heard = [json.loads(line) for line in Path("heard").read_text().splitlines()]
    keys = "id game status revision players seat to_move version legal view scores winners"
    assert list(heard[0]) == [*keys.split(), "seconds_left", "pace"]
    assert {(match["id"], match["seat"]) for match in heard} == {("arena-1", 0), ("arena-2", 1)}
    after_a_gift = [m for m in heard if m["view"]["giving"] and any(m["view"]["has_given"])]
    assert after_a_gift
    assert all(match["view"]["gifts"] == [None, None] for match in after_a_gift)
    assert all(match["view"]["hands"][1 - match["seat"]] is None for match in heard)


@pytest.mark.parametrize(
    ("mischief", "cause", "starts"),
    [
        ("sys.exit(3)", "exit status 3", 2),
        ("os.kill(os.getpid(), 9)", "signal 9", 2),
        ("print('x' * 200_000, flush=True)", "over 65536 bytes", 2),
        ("answer = 'thinking\\x1b[2J\\n' + answer", "It wrote “thinking<", 1),
        ("answer = '[' * 5000", "was due", 1),
        ("answer = json.dumps({'move': 5})", "was due", 1),
        ("answer = json.dumps({'move': 'a>a'})", "“a>a” was refused", 1),
    ],
)
def test_a_fault_loses_that_match_alone_and_shows_its_cause(arena, mischief, cause, starts):
    program = bot(f"if match['id'] == 'arena-1': {mischief}")
    call = ("--matches", "3", "--records", "saved", "--json", *SHORT)
    totals, err = arena("soluna", "level1", program, *call)
    assert totals["faults"] == [0, 1]
    assert err.startswith(f"Match 1 is lost by {program}. ")
    assert cause in err
    first, *others = records()
    assert concluded(first.end(), first.extra).winners == [0]
    assert all(each.end().over for each in others)
    assert len(Path("starts").read_text()) == starts


def test_a_program_that_hangs_is_ended_with_what_it_started(arena):
    late = "subprocess.run('sleep 1; touch survived', shell=True)"
    totals, err = arena(
        "soluna", bot(late), "level1", "--matches", "1", "--seconds", ".6", "--json"
    )
    assert totals == {"matches": 1, "wins": [0, 1], "faults": [1, 0]}
    assert "no answer in 0.6 s" in err
    time.sleep(1)
    assert not Path("survived").exists()


def test_a_late_answer_after_a_stray_line_does_not_spoil_the_rest_of_the_run(arena):
    late = "print('loading'); time.sleep(0.3); print(json.dumps({'move': 'a>a'}))"
    program = bot(f"if match['id'] == 'arena-1': {late}")
    totals, _ = arena("soluna", program, "level1", "--matches", "6", "--json", *SHORT)
    assert totals["faults"] == [2, 0]


@pytest.mark.parametrize("name", ["my bot.py", "bot.sh"])
def test_a_title_names_a_game_and_a_file_a_program_which_need_not_flush(arena, monkeypatch, name):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    Path("my bot.py").write_text((BOT % "pass").replace(", flush=True", ""))
    Path("bot.sh").write_text(SHELL_BOT)
    Path("bot.sh").chmod(0o700)
    call = ("--matches", "3", "--seconds", "5", "--records", "saved", "--json")
    totals, _ = arena("Tea Time", "level1", name, "level1", *call)
    assert totals["faults"] == [0, 0, 0]
    assert records()[0].players == ("level1 (1)", name, "level1 (3)")


def test_a_run_that_is_stopped_gives_its_totals_and_ends_its_programs(arena):
    hang = "print(os.getpid(), file=sys.stderr); time.sleep(60)"
    program = bot(f"if match['id'] == 'arena-3': {hang}")
    command = [sys.executable, ROOT / "manage.py", "arena", "soluna", program, "level1", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        child = int(run.stderr.readline())
        run.terminate()
        assert (json.loads(run.stdout.read())["matches"], run.wait()) == (2, 130)
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)


def test_an_answer_may_have_a_bom_capitals_blank_lines_and_other_keys(arena):
    untidy = "{'move': match['legal'][0].upper(), 'why': 1}"
    program = bot(f"answer = '\\r\\n\\ufeff' + json.dumps({untidy}) + '\\r'")
    totals, _ = arena("soluna", program, "level1", "--matches", "2", "--json", *SHORT)
    assert totals["faults"] == [0, 0]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("chess level1 level1", "invalid choice"),
        ("soluna level1 level1 level1", "3"),
        ("soluna python3 bot.py level1", "in quotes"),
        ("soluna level1 level5", "level1 to level4"),
        ("soluna level1 ''", "cannot be empty"),
        ('soluna level1 "a \'b"', "No closing quotation"),
        ("soluna level1 ./missing.py", "cannot run './missing.py'"),
        ("soluna level1 level1 --matches 0", "1 to 1,000,000"),
        ("soluna level1 level1 --seconds nan", "above 0"),
        ("soluna level1 level1 --option rounds_to_win=9", "rounds_to_win"),
        ("soluna level1 level1 --records .", "already holds records"),
        ("soluna level1 level1 --records match-1.json", "cannot keep records"),
    ],
)
def test_a_wrong_call_names_its_cause(arena, capsys, call, cause):
    Path("match-1.json").write_text("kept")
    with pytest.raises(SystemExit, match="2"):
        arena(*shlex.split(call))
    assert cause in capsys.readouterr().err.splitlines()[-1]
    assert Path("match-1.json").read_text() == "kept"


def test_a_fourth_game_with_no_bot_and_no_view_is_played(arena, settings):
    settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, "tests.fourth_game.pebbles"]
    totals, _ = arena("pebbles", bot(), bot(), "--matches", "2", "--json")
    assert totals == {"matches": 2, "wins": [1, 1], "faults": [0, 0]}
    assert json.loads(Path("heard").read_text().splitlines()[0])["view"] == {}
