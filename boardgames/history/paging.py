"""Pages that start from a match, not an offset: the thousandth costs the same as the first."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Self

from django.db.models import QuerySet

from boardgames.matches.models import Match

PAGE_SIZE = 25
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
TICK = timedelta(microseconds=1)


@dataclass(frozen=True)
class Bookmark:
    ended_at: datetime
    match_id: int

    @classmethod
    def read(cls, text: str) -> Self:
        if not (found := re.fullmatch(r"([0-9]{1,17})-([0-9]{1,18})", text)):
            raise ValueError(text)
        return cls(EPOCH + int(found[1]) * TICK, int(found[2]))

    def __str__(self) -> str:
        return f"{(self.ended_at - EPOCH) // TICK}-{self.match_id}"


@dataclass(frozen=True)
class Page:
    matches: list[Match]
    newer: Bookmark | None = None
    older: Bookmark | None = None


def page_of(
    rows: QuerySet[Any],
    before: Bookmark | None = None,
    after: Bookmark | None = None,
    size: int = PAGE_SIZE,
    pictured: bool = False,
) -> Page:
    """Newest first, from matches or from entries. Ties go by id, as the indexes hold them."""
    key = "id" if rows.model is Match else "match_id"
    rows = rows.order_by("-ended_at", key)
    if after:
        passed = {"ended_at": after.ended_at, f"{key}__gte": after.match_id}
        rows = rows.filter(ended_at__gte=after.ended_at).exclude(**passed).reverse()
    elif before:
        passed = {"ended_at": before.ended_at, f"{key}__lte": before.match_id}
        rows = rows.filter(ended_at__lte=before.ended_at).exclude(**passed)
    marks = [Bookmark(*row) for row in rows.values_list("ended_at", key)[: size + 1]]
    if not marks:
        return Page([])
    more, marks = len(marks) > size, marks[:size]
    if after:
        marks.reverse()
    has_newer, has_older = (more, True) if after else (before is not None, more)
    stored = Match.objects.all() if pictured else Match.objects.defer("snapshot")
    matches = stored.with_players().in_bulk([mark.match_id for mark in marks])
    return Page(
        [matches[mark.match_id] for mark in marks],
        newer=marks[0] if has_newer else None,
        older=marks[-1] if has_older else None,
    )
