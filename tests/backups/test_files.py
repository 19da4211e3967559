"""What `backup` writes, and the files that `restore` refuses before it opens the database."""

import gzip
import os
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from boardgames.backups import archive, automatic, rows
from tests.fixtures.releases import RELEASES
from tests.playing import move, player, start

GOOD = RELEASES[-1].backup.read_bytes()
TEXT = gzip.decompress(GOOD)
database = pytest.mark.django_db(transaction=True)


def table_in(path, name):
    found = []
    for item in archive.read_body(path):
        if isinstance(item, archive.Table):
            table = item
        elif table.name == name:
            found.append(dict(zip(table.columns, item, strict=True)))
    return found


BAD_FILES = {
    "empty": (b"", "not a backup"),
    "text": (b"hello\n", "not a backup"),
    "database": (RELEASES[-1].database.read_bytes(), "not a backup"),
    "records": (RELEASES[-1].records.read_bytes(), "not a backup"),
    "nested": (gzip.compress(b"[" * 100_000), "not a backup"),
    "half": (GOOD[: len(GOOD) // 2], "damaged"),
    "last byte": (GOOD[:-1], "damaged"),
    "no end": (gzip.compress(TEXT[: TEXT.rindex(b'{"end"')]), "damaged"),
    "twice": (GOOD * 2, "damaged"),
    "no key": (gzip.compress(TEXT.replace(b'"secret_key"', b'"key"', 1)), "damaged"),
    "format": (gzip.compress(TEXT.replace(b'"format":', b'"format":9', 1)), "later version"),
    "migration": (gzip.compress(TEXT.replace(b'"0001_', b'"9001_', 1)), "later version"),
}


@pytest.mark.parametrize(("content", "cause"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_is_refused_without_a_query(tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(CommandError, match=cause):
        call_command("restore", tmp_path / "file")


def test_a_flipped_bit_is_noticed(tmp_path):
    random = Random(0)
    for _ in range(40):
        content = bytearray(GOOD)
        content[random.randrange(10, len(GOOD))] ^= 1  # The first ten bytes are gzip's own.
        (tmp_path / "file").write_bytes(content)
        with pytest.raises(CommandError, match=r"damaged|not a backup|later version"):
            call_command("restore", tmp_path / "file")


@pytest.mark.parametrize(("name", "cause"), [("missing", "No such file"), (".", "not a file")])
def test_a_wrong_path_is_named(tmp_path, name, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("restore", tmp_path / name)


@database
def test_a_backup_is_of_one_moment_and_holds_up_no_move(tmp_path, monkeypatch):
    match = start()
    moved, dump = [match], rows.dump

    def move_and_leave():
        moved.append(move(moved[-1]))
        connection.close()

    def dump_after_a_move(model):
        if model._meta.db_table in ("matches_event", "matches_match"):
            with ThreadPoolExecutor() as other:
                other.submit(move_and_leave).result()
        return dump(model)

    monkeypatch.setattr(rows, "dump", dump_after_a_move)
    call_command("backup", tmp_path / "file")
    assert moved[-1].event_count == match.event_count + 2
    (saved,) = table_in(tmp_path / "file", "matches_match")
    events = table_in(tmp_path / "file", "matches_event")
    assert saved["event_count"] == len(events) == match.event_count
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o600


@database
def test_a_backup_that_fails_leaves_the_last_one(tmp_path, monkeypatch):
    def fill_the_disk(handle):
        raise OSError(28, "No space left on device")

    (tmp_path / "file").write_bytes(GOOD)
    monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", tmp_path / "file")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [GOOD]


def test_a_backup_replaces_no_other_kind_of_file(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(CommandError, match="exists and is not a backup"):
        call_command("backup", tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine"


@database
def test_seven_daily_backups_are_kept(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    player("north")
    folder = automatic.folder()
    folder.mkdir()
    for name in [*(f"daily-2030-01-0{day}.backup" for day in range(1, 9)), "mine", ".a.unfinished"]:
        (folder / name).touch()
        os.utime(folder / name, (0, 0))
    automatic.take_daily(folder / "daily-2030-01-09.backup")
    week = [f"daily-2030-01-0{day}.backup" for day in range(3, 10)]
    assert sorted(file.name for file in folder.iterdir()) == [*week, "mine"]
    assert table_in(folder / week[-1], "accounts_user")[0]["username"] == "north"
