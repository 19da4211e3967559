"""Restoring and upgrading, with real processes. tests/fixtures/ shows that no row is lost."""

import gzip
import sqlite3
import time
from contextlib import closing

import psycopg

from boardgames.backups import archive
from tests.backups.sites import new_site, refusal
from tests.fixtures.releases import RELEASES, SECRET_KEY
from tests.services.servers import PostgreSQL

RELEASE = RELEASES[-1]
LATER = {"DJANGO_SETTINGS_MODULE": "tests.backups.later_settings"}
SHOUTED = "SELECT shouted FROM chat_message WHERE text = 'Rematch?'"


def query(site, sql):
    with closing(sqlite3.connect(site.database)) as database:
        return database.execute(sql).fetchall()


def contents(site):
    with closing(sqlite3.connect(site.database)) as database:
        return list(database.iterdump()), (site.data_dir / "secret-key").read_text()


def altered(folder, old, new):
    """The release's backup with one change, and a checksum that is right."""
    text = gzip.decompress(RELEASE.backup.read_bytes())
    assert old in text
    (folder / "altered").write_bytes(gzip.compress(text.replace(old, new, 1)))
    return folder / "altered"


def orphaned(folder):
    """One in which the last table to be loaded has lost the rows that others point to."""
    header, kept = archive.read_header(RELEASE.backup), []
    for item in archive.read_body(RELEASE.backup):
        if is_table := isinstance(item, archive.Table):
            name = item.name
        if is_table or name != "reviews_review":
            kept.append(item)
    archive.write(folder / "orphaned", header, kept)
    return folder / "orphaned"


def test_a_site_that_was_only_started_takes_a_backup_once_it_is_stopped(tmp_path):
    site = new_site(tmp_path)
    site.start()
    try:
        assert "in use" in refusal(site, "restore", RELEASE.backup)
    finally:
        site.stop()
    before = contents(site)
    assert "nothing was changed" in refusal(site, "restore", orphaned(tmp_path))
    assert contents(site) == before

    ids_used = altered(tmp_path, b'"hidden"],"last_id":2', b'"hidden"],"last_id":77')
    assert "Restored" in site.manage("restore", ids_used)
    assert query(site, "SELECT seq FROM sqlite_sequence WHERE name = 'chat_message'") == [(77,)]
    after = contents(site)
    assert after[1] == SECRET_KEY
    assert "not empty" in refusal(site, "restore", RELEASE.backup)
    assert contents(site) == after


def test_a_later_release_restores_it_on_postgresql_and_this_one_then_keeps_off(tmp_path):
    with PostgreSQL(durable=False) as server:
        url = server.create_database()
        later = new_site(tmp_path, DATABASE_URL=url, BOARDGAMES_SECRET_KEY="abcde" * 10, **LATER)
        later.manage("migrate")
        with psycopg.connect(url):
            assert "in use" in refusal(later, "restore", RELEASE.backup)
        done = later.run("restore", RELEASE.backup)
        assert "is not the backup's key" in done.stderr
        with psycopg.connect(url) as database:
            assert database.execute(SHOUTED).fetchall() == [("REMATCH?",)]
        today = new_site(tmp_path, DATABASE_URL=url)
        assert "later version" in refusal(today, "serve", "--port", "0")


def test_an_upgrade_backs_up_first_and_then_daily(tmp_path):
    later = new_site(tmp_path, **LATER)
    RELEASE.unpack_into(later.data_dir)
    folder = later.data_dir / "backups"
    later.start()
    try:
        deadline = time.monotonic() + 120
        while not list(folder.glob("daily-*")) and time.monotonic() < deadline:
            time.sleep(0.1)
    finally:
        later.stop()
    (before,), (daily,) = folder.glob("before-migrating-*"), folder.glob("daily-*")
    assert ("chat", "shouting") in archive.read_header(daily).migrations
    assert "later version" in refusal(new_site(tmp_path), "serve", "--port", "0")

    rolled_back = new_site(tmp_path / "rolled-back")
    rolled_back.manage("restore", before)
    assert query(rolled_back, "SELECT count(*) FROM chat_message") == [(2,)]
