"""A table's rows, between either database and the plain values of a backup."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.db import connection
from django.db.models import F, Field, JSONField, Max, Model, TextField
from django.db.models.functions import Cast

from boardgames.backups.archive import Row, Table

AT_A_TIME = 500


def fields_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    """By the name of the column."""
    fields = model._meta.local_fields
    return {field.column: field for field in fields if field.column and not field.generated}


def dump(model: type[Model]) -> Iterator[Table | Row]:
    fields = fields_of(model)
    yield Table(model._meta.db_table, list(fields), _last_id(model))
    # JSON travels as its text, which also keeps a JSON null apart from an empty column.
    columns = [
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else F(field.attname)
        for field in fields.values()
    ]
    for row in model._base_manager.order_by("pk").values_list(*columns).iterator(AT_A_TIME):
        yield [_plain(value) for value in row]


def load(model: type[Model], table: Table, rows: Iterable[Row]) -> None:
    """In plain SQL, so that no default, signal or automatic date has a say."""
    by_column, quote = fields_of(model), connection.ops.quote_name
    fields = [by_column[column] for column in table.columns]
    columns, marks = ", ".join(map(quote, table.columns)), ", ".join(["%s"] * len(fields))
    stored = (list(map(_stored, fields, row)) for row in rows)
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {quote(table.name)}")  # A migration may have put rows there.
        while batch := list(islice(stored, AT_A_TIME)):
            cursor.executemany(
                f"INSERT INTO {quote(table.name)} ({columns}) VALUES ({marks})", batch
            )
    _continue_after(model, table.last_id)


def _plain(value: object) -> object:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return str(value)


def _stored(field: "Field[Any, Any]", value: object) -> Any:
    if value is None or isinstance(field, JSONField):
        return value
    return field.get_db_prep_save(field.to_python(value), connection)


def _last_id(model: type[Model]) -> int:
    """A report outlives the message that it names, so a deleted row's id must stay used."""
    if not (key := model._meta.auto_field):
        return 0
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)",
                [connection.ops.quote_name(table), key.column],
            )
        given = cursor.fetchone()[0]
    return int(max(given or 0, model._base_manager.aggregate(last=Max("pk"))["last"] or 0))


def _continue_after(model: type[Model], last_id: int) -> None:
    if not (key := model._meta.auto_field) or not last_id:
        return
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last_id])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [connection.ops.quote_name(table), key.column, last_id],
            )
