"""Empty, migrated databases for tests to copy, since migrating takes seconds.

Each is made by the real migrations, and kept in pytest's cache until one of them changes.
"""

import fcntl
import hashlib
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.services.servers import PostgreSQL, program

ROOT = Path(__file__).resolve().parents[1]
CACHE = ROOT / ".pytest_cache" / "d" / "migrated"


def copy_database(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def sqlite(path):
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    copy_database(_kept(_make_sqlite, "sqlite3"), path)


def postgresql(server, name=None):
    """The URL of a new database on that server."""
    url, dump = server.create_database(name), _kept(_make_dump, "sql")
    options = ["--no-psqlrc", "--set=ON_ERROR_STOP=1", "--single-transaction", "--file", dump]
    psql = program("psql", "postgresql")
    subprocess.run([psql, *options, url], stdout=subprocess.DEVNULL, check=True)
    return url


def _kept(make, suffix):
    path = CACHE / f"{_fingerprint()}.{suffix}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{suffix}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not path.exists():
            with TemporaryDirectory(dir=CACHE) as folder:
                make(Path(folder)).rename(path)
    return path


def _fingerprint():
    digest = hashlib.sha256(f"{version('django')} {version('django-allauth')}".encode())
    for pattern in ("settings/application.py", "**/migrations/*.py"):
        for file in sorted((ROOT / "boardgames").glob(pattern)):
            digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:16]


def _make_sqlite(folder):
    _migrate(folder, "")
    copy_database(folder / "boardgames.sqlite3", folder / "copy")
    return folder / "copy"


def _make_dump(folder):
    with PostgreSQL(durable=False) as server:
        url = server.create_database()
        _migrate(folder, url)
        subprocess.run([program("pg_dump", "postgresql"), "-f", folder / "dump", url], check=True)
    return folder / "dump"


def _migrate(folder, url):
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "tests.site_settings",
        "BOARDGAMES_DATA_DIR": str(folder),
        "DATABASE_URL": url,
    }
    command = [sys.executable, "manage.py", "migrate", "--verbosity=0"]
    subprocess.run(command, cwd=ROOT, env=environment, check=True)
