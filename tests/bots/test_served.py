"""Bots on a served site, where they think in real child processes."""

import os
import signal
import time
from pathlib import Path

from tests.script import Script


def children(site):
    tasks = Path(f"/proc/{site.process.pid}/task").iterdir()
    pids = [int(pid) for task in tasks for pid in _unless_ended(task / "children").split()]
    return [pid for pid in pids if b"spawn_main" in _unless_ended(Path(f"/proc/{pid}/cmdline"))]


def _unless_ended(file):
    try:
        return file.read_bytes()
    except OSError:
        return b""


def move_when_the_bot_has(player, path):
    deadline = time.monotonic() + 60
    while not (page := player.get(path)).version:
        assert time.monotonic() < deadline, "The bot never moved."
        time.sleep(0.1)
    assert player.post(f"{path}move/", move=page.moves[0], version=page.version).status == 302


def test_a_killed_bot_process_or_a_restart_only_delays_the_move(site):
    north = Script(site, "north")
    path = north.post("/games/teatime/tables/", bot=1).location
    for _ in range(2):
        move_when_the_bot_has(north, path)

    assert children(site)
    for child in children(site):
        os.kill(child, signal.SIGKILL)
    move_when_the_bot_has(north, path)

    site.kill()
    site.start()
    move_when_the_bot_has(north, path)
