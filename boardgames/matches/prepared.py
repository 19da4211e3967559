"""The two reads of every move, compiled once: compiling them costs more than running them."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from boardgames.matches.models import Match, Seat

MATCH_FIELDS = [field.attname for field in Match._meta.concrete_fields]
SEAT_FIELDS = [field.attname for field in Seat._meta.concrete_fields]


class Prepared:
    """A `values_list` query with one parameter."""

    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        self.compiler = rows.query.get_compiler(connection.alias)
        self.sql = self.compiler.as_sql()[0]
        self.converters = self.compiler.get_converters([part[0] for part in self.compiler.select])

    def __call__(self, parameter: object) -> Iterator[list[Any]]:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, [parameter])  # type: ignore[list-item]
            yield from self.compiler.apply_converters(cursor.fetchall(), self.converters)


@cache
def _queries() -> tuple[Prepared, Prepared]:
    return (
        Prepared(Match.objects.select_for_update().filter(code="code").values_list(*MATCH_FIELDS)),
        Prepared(Seat.objects.filter(match=1).values_list(*SEAT_FIELDS, "user__username")),
    )


def lock_match(code: str) -> Match:
    """With its seats. They are read second, so that they are as the last change left them."""
    matches, seats = _queries()
    if not (found := list(matches(code))):
        raise Match.DoesNotExist
    match = Match.from_db(connection.alias, MATCH_FIELDS, found[0])
    match.seated = []
    for *values, name in seats(match.pk):
        seat = Seat.from_db(connection.alias, SEAT_FIELDS, values)
        seat.match, seat.player_name = match, name
        match.seated.append(seat)
    return match
