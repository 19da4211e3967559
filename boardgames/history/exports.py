"""A history as CSV or JSON Lines, read and sent one batch of matches at a time."""

import json
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from asgiref.sync import sync_to_async
from django.db import connection
from django.db.models import QuerySet
from django.http import HttpRequest

from boardgames.accounts import membership
from boardgames.accounts.models import User
from boardgames.history.models import Entry
from boardgames.history.paging import Bookmark, page_of
from boardgames.matches.models import Match
from boardgames.matches.storage.records import record_of
from boardgames.web import limits

BATCH = 50
COLUMNS = (
    *("id", "ended", "game", "pace", "rated", "ending", "player", "result", "rank", "score"),
    *("rating", "rating_change", "opponents", "opponent_scores"),
    *("counts_as", "annulled", "from_position", "left_by", "one_device", "bot_accounts"),
)
# One thread for all exports: together they slow each other, and never hold up a move.
READER = ThreadPoolExecutor(1, thread_name_prefix="export")


def count(request: HttpRequest) -> None:
    """Raises `TooMany`. Guests count by their network, as a new guest costs nothing."""
    account = membership.is_member(request.user)
    limits.count_request(request, "exports", request.user.pk if account else None)


def as_text(name: str) -> str:
    """A spreadsheet reads "-a" as a formula, and "007", "TRUE" or "Mar-1" as a value."""
    return f"'{name}"


def csv_lines(rows: Iterable[Sequence[object]]) -> str:
    return "".join(",".join(map(_cell, row)) + "\r\n" for row in rows)


def _cell(value: object) -> str:
    """Spreadsheets may split at semicolons too, which `csv.writer` cannot be told to quote."""
    text = "" if value is None else str(value)
    return '"' + text.replace('"', '""') + '"' if set(text) & set(',;"\r\n') else text


def csv_rows(matches: list[Match], player: User) -> str:
    return csv_lines(_csv_row(match, player) for match in matches)


def _csv_row(match: Match, player: User) -> list[object]:
    own, outcome = match.seat_of(player), match.outcome
    assert own and outcome and match.ended_at  # noqa: PT018
    others = [seat for seat in match.seated if seat is not own]
    bots = "; ".join(seat.name for seat in match.seated if seat.is_bot_account)
    return [
        *(match.code, match.ended_at.isoformat(timespec="seconds"), match.slug, match.pace_text),
        *(_yes_or_no(outcome.rated), outcome.ending, as_text(own.name), own.result, own.rank),
        *(own.score, own.rating, own.rating_change),
        as_text("; ".join(seat.name for seat in others)),
        "; ".join(str(seat.score) for seat in others),
        outcome.counts_as(own.number),
        *(_yes_or_no(outcome.annulled), _yes_or_no(outcome.from_position)),
        None if outcome.leaver is None else as_text(match.seated[outcome.leaver].name),
        _yes_or_no(match.one_device),
        as_text(bots) if bots else None,
    ]


def _yes_or_no(holds: bool) -> str:
    return "yes" if holds else "no"


def record_lines(matches: list[Match], player: User) -> str:
    # No prefetch: it ties events to their match in a cycle, which lingers until a collection.
    return "".join(json.dumps(record_of(match).to_json()) + "\n" for match in matches)


@dataclass(frozen=True)
class Format:
    content_type: str
    opening: str
    write: Callable[[list[Match], User], str]


FORMATS = {
    # Without the byte order mark, Excel misreads accents.
    "csv": Format("text/csv; charset=utf-8", "\ufeff" + csv_lines([COLUMNS]), csv_rows),
    "jsonl": Format("application/jsonl", "", record_lines),
}


async def stream(entries: QuerySet[Entry], player: User, kind: Format) -> AsyncIterator[str]:
    """Asynchronous, because under ASGI Django reads a plain iterator whole before it sends."""

    def read_batch(before: Bookmark | None) -> tuple[str, Bookmark | None]:
        try:
            page = page_of(entries, before, size=BATCH)
            return kind.write(page.matches, player), page.older
        finally:
            connection.close()  # No request's end would ever check or close this thread's.

    read = sync_to_async(read_batch, thread_sensitive=False, executor=READER)
    text, older = await read(None)
    yield kind.opening + text
    while older:
        text, older = await read(older)
        yield text
