"""Locks between processes. Each dies with the process that holds it."""

import fcntl
import logging
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.db import Error, connection

logger = logging.getLogger(__name__)

LOOK_SECONDS = 2
# So that the server frees the lock of a machine that has vanished, and of no other.
SESSION = (
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 3; SET tcp_keepalives_count = 3;"
    "SET idle_session_timeout = 0; SET statement_timeout = 0; SET lock_timeout = 0"
)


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
    lock = Advisory(name, shared=shared)
    lock.take(wait=wait)
    keeper = Thread(target=lock.keep, name=f"{name} lock", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        lock.released.set()
        keeper.join(timeout=1)


class Advisory:
    """PostgreSQL's lock, on a connection outside the pool."""

    def __init__(self, name: str, *, shared: bool) -> None:
        self.number = zlib.crc32(f"boardgames.{name}".encode())
        self.suffix = "_shared" if shared else ""
        self.session: Any = None
        self.released = Event()

    def take(self, *, wait: bool) -> None:
        function = f"pg_{'' if wait else 'try_'}advisory_lock{self.suffix}"
        database: Any = connection
        with database.wrap_database_errors:
            parameters = database.get_connection_params()
            self.session = database.Database.connect(**parameters, autocommit=True)
            self.session.execute(SESSION)
            (won,) = self.session.execute(f"SELECT {function}(%s)", [self.number]).fetchone()
        if won is False:
            self.session.close()
            raise Taken

    def keep(self) -> None:
        """Until it is released, take the lock again whenever a restart of the server drops it."""
        while not self.released.wait(LOOK_SECONDS):
            if not self._answers("SELECT 1"):
                self.session.close()
                try:
                    with suppress(Error):
                        self.take(wait=False)
                except Taken:
                    logger.error("Another process took this site over. Stop one of the two.")
        self._answers("SELECT pg_advisory_unlock_all()")  # Closing alone frees it a moment later.
        self.session.close()

    def _answers(self, query: str) -> bool:
        with suppress(Error), connection.wrap_database_errors:
            self.session.execute(query)
            return True
        return False
