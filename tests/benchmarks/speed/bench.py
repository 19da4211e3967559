"""The site and the floor, both served on loopback, and the report's lines."""

import asyncio
import itertools
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.speed.players import Browser, FloorTable, Table
from tests.site import ROOT, Site


class Bench:
    def __init__(self, folder):
        self.folder = folder
        self.site = Site(folder)
        self.floor = None
        self.numbers = itertools.count()
        self.missed = []

    def __enter__(self):
        self.site.start()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.floor_port = probe.getsockname()[1]
        inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
        address = ["-b", "127.0.0.1", "-p", str(self.floor_port)]
        self.floor = subprocess.Popen(
            [sys.executable, "-m", "daphne", "-v0", *address, f"{__package__}.floor:application"],
            cwd=ROOT,
            env={**inherited, "FLOOR_DATABASE": str(self.folder / "floor.sqlite3")},
        )
        return self

    def __exit__(self, *error):
        self.floor.kill()
        self.site.kill()
        if trouble := re.findall(r".* (?:ERROR|WARNING) .*", self.site.output):
            self.missed.append(f"the site logged {len(trouble)} faults, first: {trouble[0]}")

    def new_name(self):
        # Numbers spelt in consonants, which no name rule takes for another's.
        return "".join("bcdfghkpst"[int(digit)] for digit in str(next(self.numbers)))

    async def player(self, site=None):
        return await Browser((site or self.site).port).sign_up(f"player-{self.new_name()}")

    async def table(self, slug, way="socket", site=None, **options):
        table = Table([await self.player(site), await self.player(site)], slug, way, **options)
        await table.start()
        return table

    async def floor_table(self):
        table = FloorTable(self.floor_port, next(self.numbers))
        for _ in range(300):
            try:
                await table.start()
            except ConnectionRefusedError:
                await asyncio.sleep(0.1)
            else:
                return table
        raise RuntimeError("The floor did not start.")

    def megabytes(self):
        status = Path(f"/proc/{self.site.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024

    def report(self, measure, figure, detail="", *, at_most=None, at_least=None):
        target = f"at most {at_most}" if at_most else f"at least {at_least}" if at_least else ""
        met = figure <= (at_most or figure) and figure >= (at_least or figure)
        if not met:
            self.missed.append(measure)
        verdict = "" if met else "MISSED"
        print(f"{measure:<52}{figure:7.2f}  {target:<14}{verdict:<8}{detail}", flush=True)

    def compare(self, measure, ours, base, **target):
        self.report(measure, ours / base, f"{ours * 1000:.2f} ms / {base * 1000:.2f} ms", **target)
