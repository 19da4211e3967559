"""`boardgames connect` as a process of its own, on a served site."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from itertools import count

import pytest
import requests

from tests.browser.proxy import Fate, Proxy
from tests.games import tutorial
from tests.script import Script
from tests.site import ROOT, Site

pytestmark = pytest.mark.one_database

MOODY = """
import json, os, sys, time
assert not any("bg_" in value for value in os.environ.values())
assert os.environ["TZ"] == "Asia/Tokyo"
for line in sys.stdin:
    match = json.loads(line)
    assert line == json.dumps(match, separators=(",", ":")) + "\\n"  # As in the arena.
    if "slow" in match["players"]:
        open("thinking", "w").close()
        time.sleep(60)
    if match["game"] == "teatime":
        with open("tries", "a") as tries:
            tries.write("x")
            done = tries.tell()
        if done == 1:
            sys.exit(3)
        print("hello" if done == 2 else '{"move": "z9"}')
    else:
        print(json.dumps({"move": match["legal"][0]}))
"""
numbers = count()


def eventually(check):
    deadline = time.monotonic() + 60
    while not (found := check()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


class Person(Script):
    def __init__(self, site, name=None):
        self.name = name or f"north{next(numbers)}"
        super().__init__(site, self.name)
        self.token = self._secret("/accounts/tokens/", name="laptop")

    def _secret(self, path, **fields):
        return re.search(r"bg_[A-Za-z0-9]{40}", self.post(path, **fields).text)[0]

    def make_bot(self):
        name = f"solver{next(numbers)}"
        return name, self._secret("/accounts/bots/", username=name)

    def api(self, path, **body):
        with requests.Session() as session:
            session.trust_env = False
            return session.request(
                "POST" if body else "GET",
                f"{self.site.url}/api/v1/{path}",
                json=body or None,
                headers={"Authorization": f"Bearer {self.token}"},
                timeout=30,
            ).json()

    def challenge(self, name, game="soluna"):
        options = {"rounds_to_win": 1} if game == "soluna" else {}
        return self.api("tables", game=game, opponent=name, **options)["id"]

    def play(self, code):
        """Moves if it may. The match, once it is finished."""
        match = self.api(f"matches/{code}")
        if match["legal"]:
            self.api(f"matches/{code}/move", move=match["legal"][0], version=match["version"])
        return match["status"] in ("over", "cancelled") and match

    def finish(self, code):
        return eventually(lambda: self.play(code))


class Connected:
    def __init__(self, folder, token, arguments):
        self._log = folder / f"connect-{next(numbers)}.log"
        environment = {"BOARDGAMES_TOKEN": token, "BOARDGAMES_DATA_DIR": str(folder / "data")}
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, ROOT / "manage.py", "connect", *arguments],
                cwd=folder,
                env=os.environ | environment | {"TZ": "Asia/Tokyo"},
                stdout=log,
                stderr=subprocess.STDOUT,
                # As in a terminal. A test run in the background passes SIGINT on as ignored.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )

    @property
    def log(self):
        return self._log.read_text()

    def says(self, pattern):
        eventually(lambda: self.process.poll() is not None or re.search(pattern, self.log))
        found = re.search(pattern, self.log)
        assert found
        return found

    def close(self):
        self.process.terminate()
        self.process.wait(30)
        print(self.log)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"))
    site.start()
    yield site
    site.kill()


@pytest.fixture
def connect(tmp_path):
    tutorial.save_programs(tmp_path)
    (tmp_path / "moody.py").write_text(MOODY)
    with ExitStack() as stack:
        yield lambda token, *arguments: stack.enter_context(
            closing(Connected(tmp_path, token, arguments))
        )


def test_the_tutorials_bot_plays_several_matches_through_a_restart(site, connect, tmp_path):
    north = Person(site)
    name, token = north.make_bot()
    early = north.challenge(name)
    [[_, _, *arguments]] = tutorial.calls("connect https")
    bot = connect(token, site.url, *arguments)
    assert north.get(bot.says(r"Challenges: http://[^/]+(\S+)")[1]).status == 200
    codes = [early, north.challenge(name), north.challenge(name)]
    assert north.finish(north.challenge(name, "teatime"))["status"] == "cancelled"
    for code in codes:
        bot.says(f"{code}/  Playing Soluna against {north.name}")
        north.play(code)

    bot.process.send_signal(signal.SIGSTOP)  # So that it hears nothing of what follows.
    site.kill()
    site.start()
    resigned = codes.pop()
    north.post(f"/matches/{resigned}/resign/")
    codes.append(north.challenge(name))
    bot.process.send_signal(signal.SIGCONT)

    bot.says(f"{resigned}/  Won")
    for code in codes:
        match = north.finish(code)
        assert "ending" not in json.loads(north.get(f"/matches/{code}/record.json").text)
        bot.says(f"{code}/  {'Lost' if match['seat'] in match['winners'] else 'Won'} Soluna")
    assert len(re.findall("Won|Lost", bot.log)) == len(re.findall("Playing", bot.log)) == 4

    revoke = re.search(r'formaction="(.*?revoke/)"', north.get("/accounts/bots/").text)[1]
    north.post(revoke)
    assert bot.process.wait(30) == 1
    assert "Make a new one" in bot.log.splitlines()[-1]
    assert token not in bot.log
    assert not (tmp_path / "data").exists()


def test_a_poor_line_a_slow_match_and_a_broken_program_hold_up_no_other(site, connect, tmp_path):
    north, slow = Person(site), Person(site, "slow")
    name, token = north.make_bot()
    with closing(Proxy(site)) as proxy:
        address = f"{proxy.url.removeprefix('http://')}/api/v1/"
        bot = connect(token, address, "moody.py", "--matches", "2", "--seconds", "90")
        stuck = slow.challenge(name)
        eventually(lambda: slow.play(stuck) or (tmp_path / "thinking").exists())

        proxy.fates = iter([Fate.ANSWER_LOST, Fate.ARRIVES, Fate.ANSWER_LOST, Fate.LOST])
        code = north.challenge(name)
        bot.says(f"{code}/  Playing")
        too_many = north.challenge(name)
        bot.says(f"{too_many}/  Declined .* --matches")
        assert north.finish(code)["status"] == "over"
        bot.says(f"{code}/  (Won|Lost)")
        assert proxy.met[Fate.ANSWER_LOST] == 2
        assert "failed" not in bot.log

        match = north.finish(north.challenge(name, "teatime"))
        assert match["winners"] == [match["seat"]]
        bot.says(r"(?s)exit status 3.*wrote “hello”.*“z9” was refused.*Resigning.*Lost Tea Time")
        bot.process.send_signal(signal.SIGINT)
        assert bot.process.wait(30) == 130
        assert "Traceback" not in bot.log


def test_two_programs_play_a_tournament(site, connect):
    north = Person(site)
    terms = {"name": "Class", "game": "soluna", "rounds_to_win": 1, "format": "round-robin"}
    page = north.post("/tournaments/", bots="only", **terms).location
    bots = [
        connect(north.make_bot()[1], site.url, "first.py", "--tournament", link)
        for link in (site.url + page, page.split("/")[2])
    ]
    for bot in bots:
        bot.says("Connected")
    north.post(f"{page}start/")
    assert {bot.says("Won|Lost")[0] for bot in bots} == {"Won", "Lost"}


def test_a_persons_own_matches_are_played_only_if_they_ask(site, connect):
    north = Person(site)
    code = north.api("tables", game="soluna", bot=1, rounds_to_win=1)["id"]
    refused = connect(north.token, site.url, "first.py")
    mistyped = connect(north.token, site.url, "first.py", "--as-myself", "--game", "Tea Time,solna")
    assert refused.process.wait(30) == mistyped.process.wait(30) == 1
    assert "does not offer “solna”" in mistyped.log
    assert "add --as-myself" in refused.log
    assert north.api(f"matches/{code}")["status"] == "playing"
    connect(north.token, site.url, "first.py", "--as-myself").says(f"{code}/  (Won|Lost)")
