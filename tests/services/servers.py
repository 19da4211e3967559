"""Throw-away PostgreSQL, PgBouncer, Redis and nginx servers on loopback.

Each keeps its port and its files from `start` to `start`. Use one in a `with` block, or `close` it.
"""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest

START_SECONDS = 60


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _has_ipv6():
    with suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return True
    return False


HAS_IPV6 = _has_ipv6()


def program(name, package):
    """Debian keeps some servers off an ordinary user's PATH."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, versions)]
    if found := shutil.which(name, path=os.pathsep.join(folders)):
        return found
    advice = f"This needs {name}. On Debian: sudo apt install {package}"
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)


def make_certificate(folder):
    """For 127.0.0.1, signed by itself. Returns its path, and its key's."""
    request = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test"
        " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    )
    command = [program("openssl", "openssl"), *request.split()]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return folder / "certificate.pem", folder / "key.pem"


class Server:
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.process = None
        self.as_user = {}
        # Not under pytest's own folder, which no other user may enter.
        self.folder = Path(tempfile.mkdtemp(prefix=f"boardgames-{type(self).__name__.lower()}-"))
        self.log = self.folder / "log"

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *error):
        self.close()

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, stdout=log, stderr=log, **self.as_user
            )
        deadline = time.monotonic() + START_SECONDS
        while not self.answers():
            if not self.running or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"{self.command[0]} did not start:\n{self.log.read_text()}")
            time.sleep(0.05)

    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), timeout=1):
            return True
        return False

    def stop(self):
        if self.running:
            self.process.send_signal(self.stop_signal)
            self.process.wait(timeout=30)

    def kill(self):
        if self.running:
            self.process.kill()
            self.process.wait(timeout=30)

    def restart(self):
        self.stop()
        self.start()

    def close(self):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


class PostgreSQL(Server):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave.

    def __init__(self, *, durable=True):
        """Without `durable` it is faster, and may lose data if the machine itself fails."""
        initdb = Path(program("initdb", "postgresql")).resolve()
        super().__init__()
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            self.as_user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        options = "-D data -U boardgames -A trust -E UTF8 --locale=C.UTF-8 --no-sync"
        subprocess.run(
            [initdb, *options.split()],
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            check=True,
            **self.as_user,
        )
        self.command = [
            initdb.with_name("postgres"),
            *f"-D data -h 127.0.0.1 -p {self.port} -N 200 --unix_socket_directories=".split(),
            f"--fsync={'on' if durable else 'off'}",
        ]
        self.databases = 0

    def url(self, name="postgres"):
        return f"postgres://boardgames@127.0.0.1:{self.port}/{name}"

    def create_database(self, name=None):
        """The URL of a new, empty database."""
        self.databases += 1
        name = name or f"site{self.databases}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url(), connect_timeout=2):
            return True
        return False

    def kill(self):
        """Its children too: they would go on serving, and keep a new server from starting."""
        if not self.running:
            return
        self.process.send_signal(signal.SIGSTOP)
        children = [pid for pid, parent in _living() if parent == self.process.pid]
        for child in children:
            with suppress(ProcessLookupError):
                os.kill(child, signal.SIGKILL)
        super().kill()
        while any(pid in children for pid, _ in _living()):
            time.sleep(0.02)


def _living():
    """The id of each process that has not ended, with its parent's."""
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent = file.read_text().rpartition(")")[2].split()[:2]
            if state != "Z":
                yield int(file.parent.name), int(parent)


class Redis(Server):
    def __init__(self):
        server = program("redis-server", "redis-server")
        super().__init__()
        self.command = [server, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.url = f"redis://127.0.0.1:{self.port}/0"


class PgBouncer(Server):
    """In front of a `PostgreSQL`, pooling by session."""

    def __init__(self, postgresql):
        server = program("pgbouncer", "pgbouncer")
        super().__init__()
        if as_user := postgresql.as_user:  # It too refuses to run as root.
            self.as_user = as_user
            os.chown(self.folder, as_user["user"], as_user["group"])
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgresql.port} user=boardgames\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = any\n"
        )
        self.command = [server, "pgbouncer.ini"]

    def url(self, name):
        return f"postgres://boardgames@127.0.0.1:{self.port}/{name}"


class Nginx(Server):
    """One process, with a certificate of its own for 127.0.0.1. `configure` it before it starts."""

    def __init__(self):
        server = program("nginx", "nginx")
        super().__init__()
        self.command = [server, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        self.url = f"https://127.0.0.1:{self.port}"
        self.certificate, self.key = make_certificate(self.folder)

    def configure(self, http):
        """`http` is what goes inside the block of that name."""
        kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        folders = "".join(f"{kind}_temp_path {kind};\n" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
            f"http {{\naccess_log off;\n{folders}{http}\n}}\n"
        )
