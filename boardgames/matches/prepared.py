"""Statements that are compiled once. On the path of a move, compiling costs more than running."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, Model, QuerySet

ModelT = TypeVar("ModelT", bound=Model)


class Select(Generic[ModelT]):
    """A query to run again and again, with other values in the place of its filters' own.

    Each row comes as an instance, followed by the values of `also`.
    """

    def __init__(self, rows: QuerySet[ModelT], *also: str) -> None:
        self.model = rows.model
        self.names = [field.attname for field in self.model._meta.concrete_fields]
        self.compiler = rows.values_list(*self.names, *also).query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql = self.compiler.as_sql()[0]
        self.converters = self.compiler.get_converters([part[0] for part in self.compiler.select])

    def __call__(self, *values: int | str) -> list[tuple[Any, ...]]:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, values)
            rows = cursor.fetchall()
        count = len(self.names)
        return [
            (self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[:count]), *row[count:])
            for row in self.compiler.apply_converters(rows, self.converters)
        ]


def insert(row: Model) -> None:
    """Like `save`, but with no signals, and `row` does not learn its key."""
    _write(row, *_insertion(type(row)))


def update(row: Model, names: Sequence[str]) -> None:
    """Like `save(update_fields=names)`, but with no signals."""
    _write(row, *_updating(type(row), tuple(names)))


def _write(row: Model, sql: str, fields: Sequence["Field[Any, Any]"]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(sql, values)


@cache
def _insertion(model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    quoted = connection.ops.quote_name
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(quoted(field.column) for field in fields)
    values = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({values})", fields


@cache
def _updating(model: type[Model], names: tuple[str, ...]) -> tuple[str, list["Field[Any, Any]"]]:
    quoted, key = connection.ops.quote_name, model._meta.pk
    fields = [field for field in model._meta.concrete_fields if field.attname in names]
    columns = ", ".join(f"{quoted(field.column)} = %s" for field in fields)
    sql = f"UPDATE {quoted(model._meta.db_table)} SET {columns} WHERE {quoted(key.column)} = %s"
    return sql, [*fields, key]
