"""python -m tests.benchmarks.speed [PART...]: see docs/operators/speed.md. A miss exits with 1."""

import argparse
import asyncio
import gc
import resource
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.speed import busy, club, phones, quiet
from tests.benchmarks.speed.bench import Bench
from tests.benchmarks.speed.large_jobs import large_jobs
from tests.benchmarks.speed.streams import streams

PARTS = {
    part.__name__: part
    for part in (
        *(quiet.latency, quiet.length, quiet.stored),
        *(phones.poor_link, phones.weight, phones.invitation),
        *(busy.saturation, busy.sockets, busy.memory, busy.crowd, busy.bots, large_jobs),
        *(club.second_tab, club.club_night, streams),
    )
}
LONGEST_PART = 600


async def run(bench, names):
    await asyncio.sleep(1)
    bench.report("idle memory in MB", bench.megabytes(), at_most=150)
    for name in names:
        async with asyncio.timeout(LONGEST_PART):
            await PARTS[name](bench)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    names = parser.parse_args().parts or list(PARTS)
    if unknown := set(names) - PARTS.keys():
        parser.error(f"no such part: {', '.join(unknown)}")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 16_384), most))
    gc.disable()  # The players' own pauses would be taken for the site's.
    with tempfile.TemporaryDirectory() as folder, Bench(Path(folder)) as bench:
        asyncio.run(run(bench, names))
    sys.exit(f"Missed: {'; '.join(bench.missed)}" if bench.missed else 0)


main()
