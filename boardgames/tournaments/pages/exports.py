"""The standings for other programs and for spreadsheets."""

from fractions import Fraction

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from boardgames.history.exports import as_text, csv_lines
from boardgames.tournaments import overview
from boardgames.tournaments.models import Tournament
from boardgames.web.responses import private

_COLUMNS = ("rank", "player", "points", "buchholz", "sonneborn_berger")


def _number(value: Fraction | None) -> float | None:
    if value is None:
        return None
    return int(value) if value.denominator == 1 else float(value)


def _standing(row: overview.Standing) -> dict[str, object]:
    sums = map(_number, (row.points, row.buchholz, row.sonneborn_berger))
    return dict(zip(_COLUMNS, (row.rank, row.player.name, *sums), strict=True))


def _table(table: overview.TableView) -> dict[str, object]:
    return {
        "match": table.match or None,
        "players": [seat.player.name for seat in table.seats],
        "points": [_number(seat.points) for seat in table.seats] if table.verdict else None,
    }


def to_json(event: overview.Overview) -> dict[str, object]:
    rounds = [
        {"tables": list(map(_table, one.tables)), "byes": [player.name for player in one.byes]}
        for one in event.rounds
    ]
    standings = list(map(_standing, event.standings))
    return {"status": event.tournament.status, "rounds": rounds, "standings": standings}


@require_safe
def standings_json(request: HttpRequest, code: str) -> HttpResponse:
    return private(JsonResponse(to_json(overview.of(get_object_or_404(Tournament, code=code)))))


@require_safe
def standings_csv(request: HttpRequest, code: str) -> HttpResponse:
    event = overview.of(get_object_or_404(Tournament, code=code))
    rows = [_standing(row) | {"player": as_text(row.player.name)} for row in event.standings]
    # The mark tells a spreadsheet that this is UTF-8.
    text = "\N{BYTE ORDER MARK}" + csv_lines([_COLUMNS, *(list(row.values()) for row in rows)])
    headers = {"Content-Disposition": f'attachment; filename="standings-{code}.csv"'}
    return private(HttpResponse(text, content_type="text/csv; charset=utf-8", headers=headers))
