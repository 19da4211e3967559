"""Kills, full disks and power cuts, around a backup or a migration."""

import fcntl
import os
import re
import resource
import signal
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from boardgames.backups import archive, automatic, rows
from boardgames.settings import disk, environment
from tests.backups.sites import new_site, refusal
from tests.fixtures.releases import RELEASES
from tests.services.servers import PgBouncer, PostgreSQL
from tests.site import ROOT

KILLED = {"DJANGO_SETTINGS_MODULE": "tests.backups.killed_settings"}
database = pytest.mark.django_db(transaction=True)


@pytest.fixture(scope="module")
def postgresql():
    with PostgreSQL(durable=False) as server:
        yield server


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_migration_that_was_killed_before_its_record_runs_again(request, tmp_path, kind):
    url = "" if kind == "sqlite" else request.getfixturevalue(kind).create_database()
    killed = new_site(tmp_path, DATABASE_URL=url, **KILLED).run("migrate", "sessions")
    assert killed.returncode == -signal.SIGKILL
    said = new_site(tmp_path, DATABASE_URL=url).manage("migrate", "sessions")
    assert "Applying sessions.0001_initial... OK" in said


def test_tables_that_an_earlier_release_left_unrecorded_get_a_way_back_that_works(tmp_path):
    site = new_site(tmp_path)
    site.manage("migrate", "sessions")
    with closing(sqlite3.connect(site.database, isolation_level=None)) as stuck:
        stuck.execute("DELETE FROM django_migrations")
    (command,) = re.findall("`boardgames (.*?)`", refusal(site, "migrate", "sessions"))
    assert "sessions.0001_initial... FAKED" in site.manage(*command.split())


@pytest.mark.parametrize("command", ["serve --port 0", "backup {}/file", "rescue north"])
def test_a_command_on_a_full_disk_says_so_and_what_to_do(tmp_path, command):
    site = new_site(tmp_path)
    RELEASES[-1].unpack_into(site.data_dir)
    done = subprocess.run(
        [sys.executable, "-B", "manage.py", *command.format(tmp_path).split()],
        cwd=ROOT,
        env=site.environment,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        capture_output=True,
        text=True,
        timeout=120,
    )
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert f"The disk that holds {site.data_dir} is full" in line
    assert "Free some space" in line


def test_a_restore_through_pgbouncer_minds_its_clients_but_not_its_spare_connections(
    postgresql, tmp_path
):
    name = postgresql.create_database().rpartition("/")[2]
    with PgBouncer(postgresql) as pooler:
        site = new_site(tmp_path, DATABASE_URL=pooler.url(name))
        with psycopg.connect(pooler.url(name), autocommit=True) as client:
            client.execute("SELECT 1")
            assert "PgBouncer" in refusal(site, "restore", RELEASES[-1].backup)
        assert "Restored" in site.manage("restore", RELEASES[-1].backup)


def test_the_next_backup_clears_a_killed_ones_draft_and_no_other_file(tmp_path):
    script = (
        "import os, pathlib, sys; from boardgames.backups import archive\n"
        "with archive.replacing(pathlib.Path(sys.argv[1])) as file:\n"
        "    file.write(b'half'); file.flush(); os.kill(os.getpid(), 9)"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "killed"], cwd=ROOT)
    assert len(list(tmp_path.iterdir())) == 1
    (tmp_path / ".notes.unfinished").write_text("mine")
    with archive.replacing(tmp_path / "slow") as slow:
        slow.write(b"under way")
        slow.flush()
        with archive.replacing(tmp_path / "quick"):
            pass
    assert {file.name for file in tmp_path.iterdir()} == {".notes.unfinished", "slow", "quick"}


@database
def test_a_backup_that_is_told_to_stop_leaves_no_draft(tmp_path, monkeypatch):
    monkeypatch.setattr(rows, "dump", lambda model: signal.raise_signal(signal.SIGTERM))
    with pytest.raises(CommandError, match="Stopped"):
        call_command("backup", tmp_path / "file")
    assert list(tmp_path.iterdir()) == []


@database
def test_backups_dated_ahead_by_a_wrong_clock_push_out_no_true_one(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    automatic.folder().mkdir()
    true = [f"daily-2030-01-0{day}.backup" for day in range(1, 8)]
    for name in [*true[:-1], "daily-2031-02-05.backup"]:
        (automatic.folder() / name).touch()
    automatic.take_daily(automatic.folder() / true[-1])
    assert sorted(file.name for file in automatic.folder().iterdir()) == true


def write_a_backup(folder):
    with archive.replacing(folder / "file"):
        pass


@pytest.mark.parametrize(
    ("write", "name"), [(write_a_backup, "file"), (environment.secret_key, "secret-key")]
)
def test_a_file_is_synced_before_it_has_its_name_and_its_folder_after(
    tmp_path, monkeypatch, write, name
):
    synced = []

    def note(descriptor):
        synced.append((stat.S_ISDIR(os.fstat(descriptor).st_mode), (tmp_path / name).exists()))

    monkeypatch.setattr(os, "fsync", note)
    write(tmp_path)
    assert synced == [(False, False), (True, True)]


def test_where_the_system_offers_it_the_drive_is_flushed_too(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, command: asked.append(command))
    disk.sync_folder(tmp_path)
    assert asked == [51]


@database
@pytest.mark.sqlite_only
def test_sqlite_flushes_the_drive_at_each_commit():
    with connection.cursor() as cursor:
        names = ("synchronous", "fullfsync")
        assert [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in names] == [2, 1]


@pytest.mark.sqlite_only
def test_the_log_that_grew_during_a_backup_shrinks_after_it(tmp_path, settings):
    file, log = tmp_path / "db", tmp_path / "db-wal"
    with closing(sqlite3.connect(file, isolation_level=None)) as play:
        play.executescript(settings.DATABASES["default"]["OPTIONS"]["init_command"])
        play.execute("CREATE TABLE moves (data)")
        with closing(sqlite3.connect(file)) as backup:
            backup.executescript("BEGIN; SELECT * FROM moves")
            play.execute("INSERT INTO moves VALUES (zeroblob(20000000))")
        assert log.stat().st_size > 20_000_000
        for _ in range(2):
            play.execute("INSERT INTO moves VALUES (1)")
        assert log.stat().st_size <= 8 * 2**20
