"""A served site whose machine's clock is changed under it, by libfaketime."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.faults.straining import eventually
from tests.script import Script
from tests.site import Site

NO_FAKETIME = "This needs libfaketime. On Debian: sudo apt install libfaketime"


@pytest.fixture
def stepped(tmp_path):
    """A site, and a function that puts its clock so many seconds from the true time."""
    if not (library := next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_FAKETIME)

    def set_clock(seconds):
        (tmp_path / "draft").write_text(f"{seconds:+}")
        (tmp_path / "draft").replace(tmp_path / "offset")

    set_clock(0)
    site = Site(
        tmp_path,
        DJANGO_SETTINGS_MODULE="tests.faults.stepped_settings",
        LD_PRELOAD=str(library),
        FAKETIME_TIMESTAMP_FILE=str(tmp_path / "offset"),
        FAKETIME_CACHE_DURATION="1",
        FAKETIME_DONT_FAKE_MONOTONIC="1",
        FAKETIME_FORCE_MONOTONIC_FIX="0",
    )
    site.start()
    yield site, set_clock
    site.kill()
    print(site.output)


def value(site, query):
    with closing(sqlite3.connect(site.database)) as database:
        return database.execute(query).fetchone()[0]


def test_flags_bots_and_chores_go_on_after_400_days_forward_and_an_hour_too_far_back(stepped):
    site, set_clock = stepped
    soon = f"{datetime.now(UTC) + timedelta(days=2):%F}"
    set_clock(400 * 24 * 3600)
    eventually(lambda: (value(site, "SELECT min(due_at) FROM schedule_chore") or "") > soon, 60)
    north = Script(site, "north")
    path = north.post("/games/soluna/tables/", pace="15+0", bot=1).location
    page = eventually(lambda: (page := north.get(path)).version and page, 60)
    assert north.post(f"{path}move/", move=page.moves[0], version=page.version).status == 302
    set_clock(-3600)
    eventually(lambda: value(site, "SELECT max(due_at) FROM schedule_chore") < soon, 60)
    eventually(lambda: value(site, "SELECT ending FROM matches_match") == "time", 120)
    assert "clock was set back" in site.output
    assert "Traceback" not in site.output


def test_the_servers_timers_are_not_put_off_by_a_clock_that_is_set_back(tmp_path):
    left = Site(tmp_path).python(
        "import time, time_machine\n"
        "from boardgames.operations.serving.server import SiteServer, reactor\n"
        "SiteServer(None, None)\n"
        "timer = reactor.callLater(1, print)\n"
        "with time_machine.travel(time.time() - 3600):\n"
        "    print(timer.getTime() - reactor.seconds())"
    )
    assert float(left) <= 1
