"""Pages at 10,000 and 100,000 matches, and an export's memory. See docs/operators/scaling.md."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import django

from tests.benchmarks.history_exports import measure_exports
from tests.site import ROOT, Site

MOST_SLOWDOWN = 1.5
ROUNDS = 31
PLAYER, VISITOR = "sample-1", "sample-2"
HISTORY = f"/players/{PLAYER}/matches/"
PAGES = {
    "lobby": "/",
    "profile": f"/players/{PLAYER}/",
    "filtered history": f"{HISTORY}?game=soluna&result=win&rated=yes&pace=live",
    "history by opponent": f"{HISTORY}?opponent={VISITOR}",
    "filter that finds nothing": f"{HISTORY}?result=none",
    "deep history page": HISTORY + "?before={deep}",
    "recent matches": "/recent/",
    "deep recent page": "/recent/?before={deep}",
    "leaderboards": "/leaderboards/",
}


def filled(folder, matches):
    site = Site(folder / str(matches))
    if not site.database.exists():
        command = [sys.executable, "manage.py", "fill", "--matches", str(matches)]
        subprocess.run(command, cwd=ROOT, env=site.environment, check=True)
    return site


class Visit:
    """A logged-in player on one site's database, in this process."""

    def __init__(self, site):
        from django.db import connections
        from django.test import Client

        from boardgames.accounts.models import User
        from boardgames.history.models import ANYONE, Entry
        from boardgames.history.paging import Bookmark

        self.connection = connections["default"].copy()
        self.connection.settings_dict["NAME"] = site.database
        connections["default"] = self.connection
        self.client = Client(headers={"Host": "localhost"})
        self.client.force_login(User.objects.get(username=VISITOR))
        history = Entry.objects.filter(user__username=PLAYER, against=ANYONE).order_by("ended_at")
        self.deep = Bookmark(history[50].ended_at, history[50].match_id)
        print(f"{PLAYER} has {history.count():,} matches.")

    def get(self, url):
        """The CPU seconds and the queries that a page takes."""
        from django.core.cache import caches
        from django.db import connections

        connections["default"] = self.connection
        caches["default"].key_prefix = str(id(self))  # Neither site may read the other's cache.
        queries = []

        def count(execute, *arguments):
            queries.append(arguments[0])
            return execute(*arguments)

        with self.connection.execute_wrapper(count):
            start = time.process_time()
            response = self.client.get(url.format(deep=self.deep))
            seconds = time.process_time() - start
        assert response.status_code == 200, (url, response.status_code)
        return seconds, len(queries)


def measure_pages(sites):
    visits = [Visit(site) for site in sites]
    misses = []
    for name, url in PAGES.items():
        rounds = [[visit.get(url) for visit in visits] for _ in range(ROUNDS)]
        times, queries = [], []
        for samples in zip(*rounds, strict=True):
            times.append(1000 * statistics.median(seconds for seconds, _ in samples))
            queries.append(statistics.median(count for _, count in samples))
        ratio = times[1] / times[0]
        print(f"{name:<26}{times[0]:6.1f} ms {times[1]:6.1f} ms  x{ratio:.2f}  queries {queries}")
        if ratio > MOST_SLOWDOWN or queries[0] != queries[1]:
            misses.append(name)
    return misses


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000, help="on the smaller site")
    parser.add_argument("--keep", type=Path, help="keep the databases here, and reuse them")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).absolute()
        sites = [filled(folder, arguments.matches * factor) for factor in (1, 10)]
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
        django.setup()
        misses = measure_pages(sites) + measure_exports(sites, PLAYER)
    if misses:
        sys.exit(f"Missed: {', '.join(misses)}.")


if __name__ == "__main__":
    main()
