"""A lobby with 20 matches, against 0.1.0's and on a larger site. See docs/operators/speed.md.

It needs this checkout's git history, from which it unpacks that release.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

RELEASE = "3e56c3e"
SLUGS = ("soluna", "teatime", "yellowhouse")
OWN, MEMBERS, OTHERS = 20, 30, 30
ROUNDS = 100
ROOT = Path(__file__).resolve().parents[2]


def serve_timings(scale):
    """In a child, whose working directory is the version to measure. It answers each line in ms."""
    sys.path[0] = str(Path.cwd())
    import django

    django.setup()
    from django.core.management import call_command
    from django.test import Client

    from boardgames.accounts.models import User
    from boardgames.matches.pace import Pace
    from tests.playing import fresh, move, start

    call_command("migrate", verbosity=0)
    call_command("collectstatic", verbosity=0, interactive=False)
    names, random = [f"member{number}" for number in range(MEMBERS * scale)], Random(0)
    for name in names:
        User.objects.create_user(name)

    def begin(number, players):
        match = start(SLUGS[number % 3], names=players, pace=Pace(days=3))
        for _ in range(4):
            match = move(match, random=random)
        return match

    own = [begin(number, (names[0], names[number + 1])) for number in range(OWN)]
    for number in range(OTHERS * scale):
        begin(number, random.sample(names[1:], 2))
    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.get(username=names[0]))
    print("ready", flush=True)
    for number, line in enumerate(sys.stdin):
        if line.strip() == "cold":
            forget_pictures()
        elif number % 20 == 0:
            move(fresh(own[number // 20 % OWN]), random=random)
        began = time.process_time()
        page = client.get("/")
        spent = time.process_time() - began
        assert page.content.count(b'id="own-') >= OWN
        print(1000 * spent, flush=True)


def forget_pictures():
    from boardgames.matches.pages import pictures

    pictures._of_snapshot.cache_clear()


def child(folder, checkout, scale):
    environment = {
        "BOARDGAMES_DATA_DIR": str(folder),
        "DJANGO_SETTINGS_MODULE": "boardgames.settings",
    }
    command = [sys.executable, __file__, str(scale)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, cwd=checkout, env=os.environ | environment, **pipes)


def timed(process, how):
    print(how, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main():
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        folder = Path(scratch)
        (release := folder / "release").mkdir()
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=release, check=True)
        sites = {"old": (release, 1), "new": (ROOT, 1), "large": (ROOT, 10)}
        old, new, large = processes = [
            stack.enter_context(child(folder / name, *site)) for name, site in sites.items()
        ]
        assert all(process.stdout.readline() == "ready\n" for process in processes)
        turns = [(old, "warm"), (new, "warm"), (large, "warm"), (new, "cold")]
        rounds = [[timed(*turn) for turn in turns] for _ in range(ROUNDS)]
    then, now, larger, cold = map(statistics.median, zip(*rounds, strict=True))
    results = [
        ("now / 0.1.0", now, then, 1),
        ("with every picture drawn anew / 0.1.0", cold, then, 1),
        ("ten times the members and matches / now", larger, now, 1.5),
    ]
    for name, cost, base, most in results:
        print(f"{name}: {cost / base:.2f} (at most {most}), {cost:.1f} / {base:.1f} ms of CPU")
    return any(cost / base > most for _name, cost, base, most in results)


if __name__ == "__main__":
    sys.exit(serve_timings(int(sys.argv[1])) if sys.argv[1:] else main())
