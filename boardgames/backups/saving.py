"""Takes a backup: the whole database at one moment, while others go on writing to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import Error, connection, transaction
from django.utils import timezone

from boardgames.backups import archive, causes, rows, schema
from boardgames.backups.archive import Header, Refused
from boardgames.settings import disk


def save(path: Path) -> int:
    """Returns the number of rows."""
    try:
        _refuse_to_destroy(path)
        with _one_moment():
            schema.refuse_later_database()
            if not (migrations := schema.applied()):
                raise Refused(
                    "There is no site to back up. Check BOARDGAMES_DATA_DIR and DATABASE_URL."
                )
            header = Header(timezone.now().isoformat(), migrations, settings.SECRET_KEY)
            models = schema.stored_models()
            body = (item for table in sorted(models) for item in rows.dump(models[table]))
            return archive.write(path.resolve(), header, body)
    except OSError as error:
        advice = " Free some space, or name a file on another disk." if disk.is_full(error) else ""
        raise Refused(f"Cannot write {path} ({error.strerror}).{advice}") from error
    except Error as error:
        raise Refused(causes.explain(error, "Cannot read the database")) from error


def _refuse_to_destroy(path: Path) -> None:
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    try:
        archive.read_header(path)
    except Refused:
        raise Refused(f"{path} exists and is not a backup. Name a new file.") from None


@contextmanager
def _one_moment() -> Iterator[None]:
    if connection.vendor == "sqlite":
        # Not `atomic`, which on this site takes the lock that every move needs.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()
    else:
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
