"""Restoring and upgrading, with real processes. tests/fixtures/ shows that no row is lost."""

import sqlite3
import time
from contextlib import closing
from dataclasses import replace

import psycopg
import pytest

from boardgames.backups import archive
from tests import migrated
from tests.backups.sites import new_site, refusal
from tests.fixtures.releases import RELEASES, SECRET_KEY
from tests.services.servers import PostgreSQL, Redis

RELEASE = RELEASES[-1]
LATER = {"DJANGO_SETTINGS_MODULE": "tests.backups.later_settings"}
SHOUTED = "SELECT shouted FROM chat_message WHERE text = 'Rematch?'"


def query(site, sql):
    with closing(sqlite3.connect(site.database)) as database:
        return database.execute(sql).fetchall()


def contents(site):
    with closing(sqlite3.connect(site.database)) as database:
        return list(database.iterdump()), (site.data_dir / "secret-key").read_text()


def with_ids_used(backup, folder):
    """As if 77 messages had been written, and most of them deleted."""
    body = (
        replace(item, last_id=77) if getattr(item, "name", "") == "chat_message" else item
        for item in archive.read_body(backup)
    )
    archive.write(folder / "used", archive.read_header(backup), body)
    return folder / "used"


def orphaned(folder):
    """A backup with a right checksum, which fails only once all of it is loaded."""
    header, kept = archive.read_header(RELEASE.backup), []
    for item in archive.read_body(RELEASE.backup):
        if is_table := isinstance(item, archive.Table):
            name = item.name
        if is_table or name != "reviews_review":
            kept.append(item)
    archive.write(folder / "orphaned", header, kept)
    return folder / "orphaned"


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """The release's site, after a later one has served it until its daily backup."""
    site = new_site(tmp_path_factory.mktemp("upgraded"), **LATER)
    RELEASE.unpack_into(site.data_dir)
    site.start()
    try:
        site.said_to_restore = refusal(site, "restore", RELEASE.backup)
        deadline = time.monotonic() + 120
        while not list(site.data_dir.glob("backups/daily-*")) and time.monotonic() < deadline:
            time.sleep(0.1)
    finally:
        site.stop()
    return site


def test_a_running_site_is_not_restored_under(upgraded):
    assert "in use" in upgraded.said_to_restore


def test_serve_backs_up_before_it_migrates_and_then_daily(upgraded):
    before, daily = map(archive.read_header, sorted(upgraded.data_dir.glob("backups/*")))
    assert before.migrations == archive.read_header(RELEASE.backup).migrations
    assert ("chat", "shouting") in daily.migrations


def test_serve_refuses_a_later_database(upgraded):
    assert "later version" in refusal(new_site(upgraded.data_dir.parent), "serve", "--port", "0")


def test_only_a_site_with_no_players_takes_a_backup_and_then_only_whole(upgraded, tmp_path):
    site = new_site(tmp_path)
    migrated.sqlite(site.database)
    site.manage("migrate")
    before = contents(site)
    assert "nothing was changed" in refusal(site, "restore", orphaned(tmp_path))
    assert contents(site) == before

    (automatic,) = upgraded.data_dir.glob("backups/before-migrating-*")
    assert "Restored" in site.manage("restore", with_ids_used(automatic, tmp_path))
    assert query(site, "SELECT seq FROM sqlite_sequence WHERE name = 'chat_message'") == [(77,)]
    after = contents(site)
    assert after[1] == SECRET_KEY
    assert "not empty" in refusal(site, "restore", RELEASE.backup)
    assert contents(site) == after


def test_a_later_release_restores_it_on_postgresql_and_this_one_then_keeps_off(tmp_path):
    with PostgreSQL(durable=False) as server, Redis() as redis:
        url = migrated.postgresql(server)
        later = new_site(tmp_path, DATABASE_URL=url, BOARDGAMES_SECRET_KEY="abcde" * 10, **LATER)
        later.manage("migrate")
        with psycopg.connect(url):
            assert "in use" in refusal(later, "restore", RELEASE.backup)
        done = later.run("restore", RELEASE.backup)
        assert "is not the backup's key" in done.stderr
        with psycopg.connect(url) as database:
            assert database.execute(SHOUTED).fetchall() == [("REMATCH?",)]
        today = new_site(tmp_path, DATABASE_URL=url, REDIS_URL=redis.url)
        assert "later version" in refusal(today, "worker")
