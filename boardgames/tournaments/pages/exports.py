"""The standings for other programs and for spreadsheets."""

import re
from fractions import Fraction

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from boardgames.history.exports import as_text, csv_lines
from boardgames.tournaments import overview
from boardgames.tournaments.models import Format, Tournament
from boardgames.web.responses import private
from boardgames.web.text import fold

_COLUMNS = ("rank", "player", "points", "buchholz", "sonneborn_berger")
_ROUND_COLUMNS = ("opponents", "points")
_VALUE = re.compile(
    r"(true|false|vrai|faux|wahr|falsch)$"
    r"|(jan|fe[bv]|ma[riy]|a[pv]r|ju[nli]|aug|aou|sep|o[ck]t|nov|de[cz]).*\d"
)
"""A folded name that starts with a letter, and that a spreadsheet may still read as a value."""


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
    standings = [_standing(row) | _label(event, row) for row in event.standings]
    whole = {"status": event.tournament.status, "rounds": rounds, "standings": standings}
    return {**whole, "bots": event.tournament.bots} if event.tournament.admits_bots else {**whole}


def _label(event: overview.Overview, row: overview.Standing) -> dict[str, object]:
    return {"bot": row.player.is_bot} if event.tournament.admits_bots else {}


@require_safe
def standings_json(request: HttpRequest, code: str) -> HttpResponse:
    return private(JsonResponse(to_json(overview.of(get_object_or_404(Tournament, code=code)))))


def _as_text(names: str) -> str:
    """The standings are printed and passed on, so an ordinary name gets no mark."""
    return as_text(names) if not names[0].isalpha() or _VALUE.match(fold(names)) else names


def _round_cells(
    played: overview.RoundView, tournament: Tournament
) -> dict[int, tuple[str | None, float | None]]:
    """By entrant. A bye has points and no opponents."""
    bye = int(tournament.format == Format.SWISS)
    cells: dict[int, tuple[str | None, float | None]] = {one.id: (None, bye) for one in played.byes}
    for table in played.tables:
        for seat in table.seats:
            others = " / ".join(_as_text(one.player.name) for one in table.seats if one != seat)
            cells[seat.player.id] = (others, _number(seat.points))
    return cells


@require_safe
def standings_csv(request: HttpRequest, code: str) -> HttpResponse:
    event = overview.of(get_object_or_404(Tournament, code=code))
    heads = [f"round_{one.number}_{head}" for one in event.rounds for head in _ROUND_COLUMNS]
    heads += ["bot"] if event.tournament.admits_bots else []
    rounds = [_round_cells(one, event.tournament) for one in event.rounds]
    rows = [
        [
            *(_standing(row) | {"player": _as_text(row.player.name)}).values(),
            *(cell for cells in rounds for cell in cells.get(row.player.id, (None, None))),
            *(str(value).lower() for value in _label(event, row).values()),
        ]
        for row in event.standings
    ]
    # The mark tells a spreadsheet that this is UTF-8.
    text = "\N{BYTE ORDER MARK}" + csv_lines([[*_COLUMNS, *heads], *rows])
    headers = {"Content-Disposition": f'attachment; filename="standings-{code}.csv"'}
    return private(HttpResponse(text, content_type="text/csv; charset=utf-8", headers=headers))
