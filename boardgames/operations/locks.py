"""Locks between processes. Each dies with the process that holds it."""

import fcntl
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection


class Taken(Exception):
    pass


@contextmanager
def on_folder(name: str, *, shared: bool = False, wait: bool = True) -> Iterator[None]:
    """Among the processes that use this data folder."""
    with (Path(settings.DATA_DIR) / f"{name}.lock").open("a") as file:
        mode = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
        try:
            fcntl.flock(file, mode if wait else mode | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Taken from None
        yield


@contextmanager
def on_database(name: str, *, shared: bool = False, wait: bool = True) -> Iterator[None]:
    """Among the processes that use this database, on whichever machine."""
    if connection.vendor == "sqlite":
        with on_folder(name, shared=shared, wait=wait):
            yield
        return
    with closing(Advisory(name, shared=shared)) as lock:
        lock.take(wait=wait)
        yield


class Advisory:
    """PostgreSQL's lock, on a connection outside the pool. It is lost if that one is."""

    def __init__(self, name: str, *, shared: bool) -> None:
        self.number = zlib.crc32(f"boardgames.{name}".encode())
        self.suffix = "_shared" if shared else ""
        self.session: Any = None

    def take(self, *, wait: bool) -> None:
        self.close()
        function = f"pg_{'' if wait else 'try_'}advisory_lock{self.suffix}"
        with connection.wrap_database_errors:
            parameters = connection.get_connection_params()
            self.session = connection.Database.connect(**parameters, autocommit=True)  # type: ignore[attr-defined]
            (won,) = self.session.execute(f"SELECT {function}(%s)", [self.number]).fetchone()
        if won is False:
            self.close()
            raise Taken

    def close(self) -> None:
        if self.session is not None:
            self.session.close()
            self.session = None
