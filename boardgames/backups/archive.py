"""The backup file: gzipped JSON lines. A header, then each table with its rows, then an end.

Every later release must read what this one writes: raise FORMAT for a change, and keep reading
the older ones.
"""

import fcntl
import gzip
import json
import os
import tempfile
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import msgspec
from django.core.management import CommandError

from boardgames.settings import disk

FORMAT = 1
KIND = "boardgames backup"
END = {"end": KIND}
LONGEST_LINE = 32 * 2**20
DRAFT_SUFFIX = ".unfinished"
_DRAFT_PREFIX = ".boardgames-"

Row = list[Any]


class Refused(CommandError):
    """Says, in one line, why nothing was done."""


@dataclass(frozen=True)
class Header:
    made_at: str
    migrations: list[tuple[str, str]]
    secret_key: str


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    last_id: int
    """The highest ever given out, which may be that of a deleted row."""


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file, for its owner alone, that takes the path only once it is whole and on the disk."""
    _clear_drafts(path.parent)
    handle, draft = tempfile.mkstemp(DRAFT_SUFFIX, _DRAFT_PREFIX, path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            with suppress(OSError):  # Some network drives have no locks.
                fcntl.flock(file, fcntl.LOCK_EX)
            yield file
            file.flush()
            disk.sync(file.fileno())
            Path(draft).replace(path)
        disk.sync_folder(path.parent)
    finally:
        Path(draft).unlink(missing_ok=True)


def _clear_drafts(folder: Path) -> None:
    """Those of killed processes, whose locks died with them."""
    for draft in folder.glob(f"{_DRAFT_PREFIX}*{DRAFT_SUFFIX}"):
        with suppress(OSError), draft.open("r+b") as file:
            about = os.fstat(file.fileno())
            # A new and empty one may be about to be locked.
            if about.st_size or abs(time.time() - about.st_mtime) > 60:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                draft.unlink()


def write(path: Path, header: Header, body: Iterable[Table | Row]) -> int:
    """Returns the number of rows."""
    rows = 0
    with replacing(path) as file, gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
        packed.write(_line({"kind": KIND, "format": FORMAT, **vars(header)}))
        for item in body:
            packed.write(_line(vars(item) if isinstance(item, Table) else item))
            rows += not isinstance(item, Table)
        packed.write(_line(END))
    return rows


def read_header(path: Path) -> Header:
    with _opened(path) as file:
        try:
            first = json.loads(file.readline(LONGEST_LINE))
        except (gzip.BadGzipFile, ValueError, RecursionError):
            first = None
        if not isinstance(first, dict) or first.get("kind") != KIND:
            raise Refused(f"{path} is not a backup made by boardgames.")
        if first.get("format") != FORMAT:
            raise Refused(f"{path} is from a later version of boardgames. Upgrade to restore it.")
        return msgspec.convert(first, Header)


def read_body(path: Path) -> Iterator[Table | Row]:
    """Each table, followed by its rows. The checksum is tested only at the very end."""
    with _opened(path) as file:
        file.readline(LONGEST_LINE)
        table = None
        while (item := json.loads(file.readline(LONGEST_LINE))) != END:
            if table and isinstance(item, list) and len(item) == len(table.columns):
                yield item
            else:
                yield (table := msgspec.convert(item, Table))
        if file.read(1):
            raise ValueError("There is more after the end.")


def _line(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


@contextmanager
def _opened(path: Path) -> Iterator[gzip.GzipFile]:
    try:
        if path.exists() and not path.is_file():
            raise Refused(f"{path} is not a file.")
        with gzip.GzipFile(path, "rb") as file:
            yield file
    except (
        gzip.BadGzipFile, zlib.error, EOFError, ValueError, RecursionError, msgspec.DecodeError
    ) as error:  # fmt: skip
        raise Refused(f"{path} is damaged or cut short. Use another backup.") from error
    except OSError as error:
        raise Refused(f"Cannot read {path} ({error.strerror}).") from error
