from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import DatabaseError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations import Migration


@contextmanager
def _keeping_ids_used(connection: BaseDatabaseWrapper) -> Iterator[None]:
    """SQLite alters a table by copying it, and the copy would give out deleted rows' ids again.

    A report outlives the message that it names, and must not come to name another.
    """
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT seq, name FROM sqlite_sequence")
        last_ids = cursor.fetchall()
    yield
    with connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE sqlite_sequence SET seq = max(seq, %s) WHERE name = %s", last_ids
        )


class Command(migrate.Command):
    """Commits each migration together with the record that it was applied.

    Django records one that makes an index or a foreign key only after its commit. A process that
    was killed in between would meet its own tables at every later start.
    """

    def handle(self, *args: Any, **options: Any) -> None:
        self._database = options["database"]
        self._applying: Migration | None = None
        try:
            with ExitStack() as self._transaction:
                super().handle(*args, **options)
        except DatabaseError as error:
            cause = str(error).partition("\n")[0]
            if not self._applying or not ("already exists" in cause or "duplicate column" in cause):
                raise
            raise CommandError(
                f"The migration {self._applying} failed ({cause}). If version 0.1.0 was killed"
                " while it migrated, only the record is missing: run `boardgames migrate --fake"
                f" {self._applying.app_label} {self._applying.name}`, and start again. Otherwise"
                " restore a backup, or use an empty database."
            ) from error

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        if action in ("apply_start", "unapply_start") and migration.atomic:
            connection = connections[self._database]
            # SQLite cannot turn these checks off within a transaction.
            self._transaction.enter_context(connection.constraint_checks_disabled())
            self._transaction.enter_context(transaction.atomic(self._database))
            self._transaction.enter_context(_keeping_ids_used(connection))
        elif action in ("apply_success", "unapply_success"):
            self._transaction.close()
        self._applying = migration if action == "apply_start" else None
        super().migration_progress_callback(action, migration, fake)
