"""Queries that are compiled once. Building a short query costs many times as much as running it.

Only for those that every move or every page runs, as this uses Django's private query compiler.
"""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache, wraps
from typing import Any, Generic, TypeVar, TypeVarTuple, cast

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import QuerySet

_Row = TypeVar("_Row", bound=tuple[Any, ...])
_Values = TypeVarTuple("_Values")


class Statement(Generic[_Row]):
    """A `values_list` to run again and again, with other values in the place of its `params`."""

    def __init__(self, rows: QuerySet[Any, _Row]) -> None:
        self._compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self.params = self._compiler.as_sql()
        columns = [part[0] for part in self._compiler.select]
        self._converters = self._compiler.get_converters(columns)

    def __call__(self, *values: Any) -> list[_Row]:
        with connection.cursor() as cursor:
            cursor.execute(self._sql, values)
            rows = cursor.fetchall()
        converted = self._compiler.apply_converters(rows, self._converters)
        return cast(list[_Row], list(map(tuple, converted)))


def query(build: Callable[[*_Values], QuerySet[Any, _Row]]) -> Callable[[*_Values], list[_Row]]:
    """For a function from keys and times to a `values_list`. It must only pass them to filters.

    It is called once, with stand-ins, so all else that it reads must be constant.
    """

    @cache
    def prepare(*kinds: type) -> tuple[Statement[_Row], dict[Any, int]]:
        stand_ins: Any = [_stand_in(kind, place) for place, kind in enumerate(kinds)]
        statement = Statement(build(*stand_ins))
        places = {_as_sent(value): place for place, value in enumerate(stand_ins)}
        if not places.keys() <= set(statement.params):
            raise TypeError(f"{build.__name__} does not pass each argument to a filter unchanged")
        return statement, places

    @wraps(build)
    def run(*values: *_Values) -> list[_Row]:
        statement, places = prepare(*map(type, values))
        sent = [_as_sent(value) for value in values]
        return statement(*(sent[places[p]] if p in places else p for p in statement.params))

    return run


def _stand_in(kind: type, place: int) -> int | datetime:
    """Unlike any constant of a query."""
    return datetime(1901 + place, 1, 1, tzinfo=UTC) if issubclass(kind, datetime) else 2**30 + place


def _as_sent(value: object) -> object:
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
