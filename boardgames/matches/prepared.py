"""The two reads of every move, with their SQL built once: building costs more than running."""

from functools import cache

from django.db import connection
from django.db.models import F, QuerySet

from boardgames.matches.models import Match, Seat


def lock_match(code: str) -> Match:
    """With its seats. They are read second, so that they are as the last change left them."""
    match_sql, seats_sql = _statements()
    for match in Match.objects.raw(match_sql, [code]):
        match.seated = list(Seat.objects.raw(seats_sql, [match.pk]))
        for seat in match.seated:
            seat.match = match
        return match
    raise Match.DoesNotExist


@cache
def _statements() -> tuple[str, str]:
    seats = Seat.objects.filter(match=1)
    seats = seats.annotate(player_name=F("user__username"))  # type: ignore[no-redef]
    return _sql(Match.objects.select_for_update().filter(code="code")), _sql(seats)


def _sql(rows: QuerySet[Match] | QuerySet[Seat]) -> str:
    return str(rows.query.get_compiler(connection=connection).as_sql()[0])
