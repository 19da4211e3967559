"""Keeps a restore from under a running site, which would go on with its old key and caches."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection

from boardgames.backups.archive import Refused

PATIENCE_SECONDS = 1
"""A client that has just left may still be counted."""
_IN_USE = "The database is in use. Stop the site, its workers and any other client first."
_POOLERS = (
    "A pooler such as PgBouncer may hold connections of clients that have left: restart it, or"
    " stop it and point DATABASE_URL at PostgreSQL itself."
)


@contextmanager
def alone() -> Iterator[None]:
    try:
        if not (_lock_file() if connection.vendor == "sqlite" else _is_only_client()):
            raise Refused(_IN_USE if connection.vendor == "sqlite" else f"{_IN_USE} {_POOLERS}")
        yield
    finally:
        connection.close()


def _lock_file() -> bool:
    """It can be had only while nobody else has the file open, and lasts until we close it."""
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout = {PATIENCE_SECONDS * 1000}")
        cursor.execute("PRAGMA locking_mode = EXCLUSIVE")
        try:
            cursor.execute("BEGIN EXCLUSIVE")
        except OperationalError as error:
            if "locked" in str(error):
                return False
            raise
        cursor.execute("COMMIT")
    return True


def _is_only_client() -> bool:
    # The spare connections of this process's own pool would count as clients.
    connection.settings_dict["OPTIONS"].pop("pool", None)
    with connection.cursor() as cursor:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
                " AND pid <> pg_backend_pid() AND usesysid IS NOT NULL"
                # With this PgBouncer resets a connection whose client has left.
                " AND (state, query) IS DISTINCT FROM ('idle', 'DISCARD ALL')"
            )
            if not cursor.fetchone():
                return True
            time.sleep(0.1)
    return False
