"""A real site for tests: `boardgames serve` in a process of its own, on loopback."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

from tests import migrated

ROOT = Path(__file__).resolve().parents[1]
NETWORK_NAME = "club.test"
READY = "Press Ctrl+C to stop."


class Site:
    def __init__(self, folder, *options, **environment):
        """`options` go to the command, as in "--no-worker"."""
        self.options = options
        self.data_dir = folder / "data"
        self.database = self.data_dir / "boardgames.sqlite3"
        self.log = folder / "serve.log"
        self.port = 0
        self.process = None
        self._forgotten = 0
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "tests.site_settings",
            "BOARDGAMES_DATA_DIR": str(self.data_dir),
            "BOARDGAMES_ALLOWED_HOSTS": NETWORK_NAME,
            **environment,
        }

    @property
    def url(self):
        """The site's origin, with no slash at the end."""
        return f"http://127.0.0.1:{self.port}"

    @property
    def network_url(self):
        """A plain-HTTP origin that is not localhost. Only the tests' Chromium can resolve it."""
        return f"http://{NETWORK_NAME}:{self.port}"

    @property
    def socket_url(self):
        return f"ws://127.0.0.1:{self.port}"

    @property
    def output(self):
        """All that the server has printed since it last started, or since `forget_output`."""
        return self.log.read_bytes()[self._forgotten :].decode(errors="replace")

    def forget_output(self):
        self._forgotten = self.log.stat().st_size

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def start(self, *, from_nothing=False):
        """Start on a free port, or on the same port as before.

        Migrating is most of a first start, so a new SQLite database is a copy of a migrated one.
        """
        if not (from_nothing or self.database.exists() or self.environment.get("DATABASE_URL")):
            migrated.sqlite(self.database)
        self.launch()
        self.wait_until_ready()

    @property
    def command(self):
        return ["serve", "--port", str(self.port), *self.options]

    def launch(self):
        self._forgotten = 0
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "manage.py", *self.command],
                cwd=ROOT,
                env=self.environment,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    def wait_until_ready(self):
        deadline = time.monotonic() + 120
        while READY not in self.output:
            if not self.running or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The site did not start:\n{self.output}")
            time.sleep(0.05)
        if address := re.search(r"http://127\.0\.0\.1:(\d+)", self.output):
            self.port = int(address[1])

    def stop(self, how=signal.SIGTERM):
        """Signal the server, and return its exit status."""
        self.process.send_signal(how)
        return self.process.wait(timeout=30)

    def kill(self):
        self.stop(signal.SIGKILL)

    def run(self, *arguments):
        """Run a management command on this site's data, and return the finished process."""
        return subprocess.run(
            [sys.executable, "manage.py", *arguments],
            cwd=ROOT,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def manage(self, *arguments):
        """Run a management command that must succeed, and return what it printed."""
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def python(self, code):
        """Run Python against this site's database, and return what it printed."""
        return self.manage("shell", "--no-imports", "--verbosity", "0", "--command", code)


class Worker(Site):
    command = ("worker",)


class Cluster:
    """Web processes and workers with one data folder. Pass DATABASE_URL and REDIS_URL.

    Each of `webs` and `workers` can be stopped, killed and started on its own.
    """

    def __init__(self, folder, *, webs=2, workers=1, **environment):
        self.webs = [Site(folder, "--no-worker", **environment) for _ in range(webs)]
        self.workers = [Worker(folder, **environment) for _ in range(workers)]
        self.members = self.webs + self.workers
        for number, member in enumerate(self.members):
            member.log = folder / f"{member.command[0]}-{number}.log"

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *error):
        self.kill()

    @property
    def output(self):
        return "".join(f"--- {member.log.name}\n{member.output}" for member in self.members)

    def start(self):
        """Start all that are not running, at once."""
        stopped = [member for member in self.members if not member.running]
        for member in stopped:
            member.launch()
        for member in stopped:
            member.wait_until_ready()

    def kill(self):
        for member in self.members:
            if member.running:
                member.kill()
