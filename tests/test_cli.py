"""The `boardgames` command, as a real process."""

import json
import os
import re
import select
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

COMMAND = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]
TEST_ONLY_VARIABLES = {"DJANGO_SETTINGS_MODULE", "PYTHONUNBUFFERED"}
RECORD = {"format": 1, "game": "soluna", "players": ["Zoë", "南"], "first": 0, "events": []}
LINE = json.dumps(RECORD) + "\n"
ANSWER = {"over": False, "needs_deal": True, "legal": {}, "scores": [0, 0], "winners": []}


@pytest.fixture
def start(tmp_path):
    def start(*arguments, **variables):
        inherited = {
            name: value for name, value in os.environ.items() if name not in TEST_ONLY_VARIABLES
        }
        folders = {"HOME": str(tmp_path), "BOARDGAMES_DATA_DIR": str(tmp_path / "data")}
        return subprocess.Popen(
            [*COMMAND, *arguments],
            cwd=tmp_path,
            env=inherited | folders | variables,
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
        )

    return start


@pytest.fixture
def run(start):
    def run(*arguments, stdin="", **variables):
        with start(*arguments, **variables) as process:
            try:
                out, err = process.communicate(stdin.encode(), timeout=60)
            finally:
                process.kill()  # Leaving the block waits for it, with no time limit.
        return process.returncode, out.decode(), err.decode()

    return run


@pytest.mark.parametrize(
    ("arguments", "pattern"),
    [
        ([], r"serve .*replay "),
        (["--help"], r"serve .*replay .*suggest .*review "),
        (["--version"], r"^boardgames \d+\.\d+"),
        (["help", "replay"], r"usage: boardgames replay .*--json"),
    ],
)
def test_help_and_version_write_no_file(run, tmp_path, arguments, pattern):
    status, out, _ = run(*arguments)
    assert status == 0
    assert re.search(pattern, out, re.DOTALL)
    assert not any(tmp_path.iterdir())


def test_replay_ignores_the_sites_settings_and_writes_no_file(run, tmp_path):
    status, out, err = run("replay", "--json", "-", stdin=LINE, DATABASE_URL="nonsense")
    assert (status, json.loads(out), err) == (0, ANSWER, "")
    assert not any(tmp_path.iterdir())


def test_a_suggested_move_is_reviewed_as_best_with_no_settings_and_no_file(run, tmp_path):
    events = [{"deal": "SSSSMMMMTTTC"}]

    def ask(command):
        line = json.dumps(RECORD | {"events": events})
        status, out, err = run(command, "--json", "-", stdin=line, DATABASE_URL="nonsense")
        assert (status, err) == (0, "")
        return json.loads(out)

    events.append({"seat": 0, **ask("suggest")})
    [entry] = ask("review")["moves"]
    assert (entry["event"], entry["before"], entry["after"]) == (2, "win", "win")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_each_line_is_answered_before_the_next_is_sent(start, encoding):
    with start("replay", "--json", "-") as process:
        answers = []
        for line in ("\ufeff" + LINE, "\r\n{\r", LINE):
            process.stdin.write(line.encode(encoding))
            process.stdin.flush()
            assert select.select([process.stdout], [], [], 60)[0]
            answers.append(json.loads(process.stdout.readline()))
    assert answers[0] == answers[2] == ANSWER
    assert "cut short" in answers[1]["error"]
    assert process.returncode == 1


def test_a_closed_pipe_ends_replay_quietly(start):
    with start("replay", "-") as process:
        process.stdout.close()
        process.stdin.write(LINE.encode())
        process.stdin.close()
        assert process.stderr.read() == b""
    assert process.returncode == 1


def test_names_survive_a_terminal_that_lacks_their_letters(run):
    status, out, _ = run("replay", "-", stdin=LINE, PYTHONIOENCODING="ascii")
    assert status == 0
    assert r"\u5357" in out


@pytest.mark.parametrize("arguments", [["replay"], ["replay", "--fast", "-"], ["repaly"]])
def test_a_wrong_call_exits_with_2(run, arguments):
    status, out, err = run(*arguments)
    assert (status, out) == (2, "")
    assert "usage" in err


def test_other_commands_go_to_django(run):
    status, out, _ = run("diffsettings")
    assert status == 0
    assert "ROOT_URLCONF = 'boardgames.urls'" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["createsuperuser", "--noinput", "--username", "chief"], "no such table"),
        (["backup", "-"], "Name a file"),
        (["sendtestemail", "a@example.org"], "EMAIL_URL is not set"),
    ],
)
def test_a_command_that_cannot_work_says_why_in_one_line(run, arguments, cause):
    status, _, err = run(*arguments)
    (line,) = err.splitlines()
    assert status
    assert cause in line
