"""Loads a backup into an empty site: build the tables of its day, fill them, and migrate on."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from django.conf import settings
from django.contrib.auth import get_user_model
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import Error, connection, transaction

from boardgames.backups import archive, causes, rows, schema
from boardgames.backups.archive import Header, Refused, Row, Table
from boardgames.backups.exclusion import alone
from boardgames.settings import environment


@dataclass(frozen=True)
class Restored:
    made_at: str
    rows: int
    key_overridden: bool


def restore(path: Path) -> Restored:
    header = archive.read_header(path)
    if name := schema.first_unknown(header.migrations):
        raise Refused(
            f"{path} is from a later version of boardgames (it has the migration {name}). "
            "Upgrade to restore it."
        )
    # Read to its end first, so that a damaged file never reaches the database.
    count = sum(not isinstance(item, Table) for item in archive.read_body(path))
    try:
        with alone():
            schema.refuse_later_database()
            _refuse_players()
            with connection.constraint_checks_disabled(), transaction.atomic():
                _load(path, schema.rebuild(header.migrations))
                connection.check_constraints()
                _adopt_key(header)
            _migrate_on()
    except (Error, OSError, ValidationError, ValueError, TypeError) as error:
        failure = f"Cannot restore {path}, and nothing was changed"
        raise Refused(causes.explain(error, failure)) from error
    key_in_force = environment.secret_key(Path(settings.DATA_DIR))
    return Restored(header.made_at, count, key_in_force != header.secret_key)


def has_players() -> bool:
    players = get_user_model()
    tables = connection.introspection.table_names()
    return players._meta.db_table in tables and players._base_manager.exists()


def _refuse_players() -> None:
    if has_players():
        raise Refused(
            "This site is not empty: it has players. Restore into a new data folder or database."
        )


def _load(path: Path, models: schema.Models) -> None:
    misfit = Refused(f"The tables in {path} are not those that its migrations make.")
    for table, group in groupby(_with_tables(path), key=lambda pair: pair[0]):
        model = models.pop(table.name, None)
        if model is None or sorted(table.columns) != sorted(rows.fields_of(model)):
            raise misfit
        rows.load(model, table, (item for _, item in group if not isinstance(item, Table)))
    if models:
        raise misfit


def _with_tables(path: Path) -> Iterator[tuple[Table, Table | Row]]:
    for item in archive.read_body(path):
        if isinstance(item, Table):
            table = item
        yield table, item


def _adopt_key(header: Header) -> None:
    """Sessions, guests' links and unsubscribe links are signed with it."""
    if header.secret_key == settings.SECRET_KEY:
        return
    with archive.replacing(Path(settings.DATA_DIR) / "secret-key") as file:
        file.write(header.secret_key.encode())


def _migrate_on() -> None:
    """After the commit, so that this is an upgrade like any other."""
    ContentType.objects.clear_cache()
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except Error as error:
        failure = "The backup is loaded, but migrating it failed"
        raise Refused(causes.explain(error, failure)) from error
