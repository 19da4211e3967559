"""A player's data as one JSON object, read and sent a batch at a time."""

import json
from collections.abc import AsyncIterator, Iterable, Iterator
from typing import Any

from asgiref.sync import sync_to_async
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection

from boardgames.accounts.models import User
from boardgames.history.exports import READER
from boardgames.matches.models import Match, Status
from boardgames.matches.storage.records import record_of
from boardgames.privacy.sections import ACCOUNT, SECTIONS, Section

ROWS_A_BATCH = 500
RECORDS_A_BATCH = 50

Batch = list[dict[str, Any]]


async def stream(player: User) -> AsyncIterator[str]:
    """Asynchronous, because under ASGI Django reads a plain iterator whole before it sends."""
    remaining = pieces(player)

    def read_piece() -> str | None:
        try:
            return next(remaining, None)
        finally:
            connection.close()  # No request's end would ever check or close this thread's.

    read = sync_to_async(read_piece, thread_sensitive=False, executor=READER)
    while (piece := await read()) is not None:
        yield piece


def pieces(player: User) -> Iterator[str]:
    yield '{"account": ' + _json({name: getattr(player, name) for name in ACCOUNT})
    for name, section in SECTIONS.items():
        yield from _member(name, _rows(section, player))
    yield from _member("records", _records(player))
    yield "}\n"


def _member(name: str, batches: Iterable[Batch]) -> Iterator[str]:
    yield f',\n"{name}": ['
    for number, batch in enumerate(batches):
        yield ("," if number else "") + ",".join(f"\n  {_json(row)}" for row in batch)
    yield "]"


def _rows(section: Section, player: User) -> Iterator[Batch]:
    paths, last = section.paths, 0
    rows = section.rows(player).order_by("pk").values_list("pk", *paths.values())
    while batch := list(rows.filter(pk__gt=last)[:ROWS_A_BATCH]):
        yield [dict(zip(paths, row[1:], strict=True)) for row in batch]
        last = batch[-1][0]


def _records(player: User) -> Iterator[Batch]:
    """Of finished matches alone, since a record holds every hidden card."""
    seats = player.seats.filter(match__status=Status.OVER).order_by("match")
    ids = list(seats.values_list("match", flat=True))
    for start in range(0, len(ids), RECORDS_A_BATCH):
        matches = Match.objects.filter(pk__in=ids[start : start + RECORDS_A_BATCH]).order_by("pk")
        yield [record_of(match).to_json() for match in matches.with_players()]


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)
