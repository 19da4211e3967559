"""Statements that are compiled once. On the path of a move, compiling costs more than running.

`playing.play` takes 0.4 times the CPU that it takes through the ORM (0.9 ms against 2.3, medians
of 300 Soluna moves each).
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, Model, QuerySet

from boardgames.web.compiled import Statement

ModelT = TypeVar("ModelT", bound=Model)
Fields = Sequence["Field[Any, Any]"]


class Select(Generic[ModelT]):
    """A query to run again and again, with other values in the place of its filters' own.

    Each row comes as an instance, followed by the values of `also`.
    """

    def __init__(self, rows: QuerySet[ModelT], *also: str) -> None:
        self.model = rows.model
        self.names = [field.attname for field in self.model._meta.concrete_fields]
        self._statement = Statement(rows.values_list(*self.names, *also))

    def __call__(self, *values: int | str) -> list[tuple[Any, ...]]:
        count = len(self.names)
        return [
            (self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[:count]), *row[count:])
            for row in self._statement(*values)
        ]


def insert(rows: Sequence[Model]) -> None:
    """Like `bulk_create`, but the rows do not learn their keys."""
    if rows:
        _write(rows, *_insertion(type(rows[0])))


def update(rows: Sequence[Model], names: Sequence[str]) -> None:
    """Like `bulk_update`. The names are those of attributes, as in `user_id`."""
    if rows and names:
        _write(rows, *_updating(type(rows[0]), tuple(names)))


def _write(rows: Sequence[Model], sql: str, fields: Fields) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    values = [
        [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
        for row in rows
    ]
    with database.cursor() as cursor:
        if len(values) == 1:
            cursor.execute(sql, values[0])
        else:
            cursor.executemany(sql, values)


@cache
def _insertion(model: type[Model]) -> tuple[str, Fields]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    table, columns = _quoted(model._meta.db_table), ", ".join(map(_column, fields))
    return f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})", fields


@cache
def _updating(model: type[Model], names: tuple[str, ...]) -> tuple[str, Fields]:
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields, key = [by_name[name] for name in names], model._meta.pk
    table, settings = _quoted(model._meta.db_table), [f"{_column(one)} = %s" for one in fields]
    return f"UPDATE {table} SET {', '.join(settings)} WHERE {_column(key)} = %s", [*fields, key]


def _column(field: "Field[Any, Any]") -> str:
    return _quoted(str(field.column))


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)
