"""The matches that insights rest on: a player's latest at one game that count, played unaided.

They are read afresh each time, so an annulment, a merge or a new name needs no upkeep.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from boardgames.accounts.labels import labelled
from boardgames.history.models import ANYONE, Entry
from boardgames.insights.models import Summary
from boardgames.matches.models import Seat, bot_name
from boardgames.matches.outcome import Result
from boardgames.reviews.models import State
from games.conclusion import Conclusion
from games.registry import Game

LATEST = 200
"""So that a long history costs no more than a short one."""


@dataclass(frozen=True)
class Played:
    match_id: int
    ended_at: datetime
    result: str
    speed: str
    opened: bool
    against: dict[str, str]
    """By each opponent's name, where finishing ahead of them is a win."""
    review: str | None
    """Its state."""
    summary: Summary | None
    reviewable: bool

    @property
    def waits(self) -> bool:
        return self.reviewable and self.summary is None


def latest(user_id: int, game: Game) -> list[Played]:
    """The oldest first."""
    # A try-again, a set position and a match on one device have no result in a history.
    entries = Entry.objects.filter(user=user_id, against=ANYONE, slug=game.slug)
    counted = entries.exclude(result=Result.NONE).filter(match__annulled=False)
    unaided = counted.filter(match__takebacks=0, match__hints={})
    rows = list(
        unaided.order_by("-ended_at", "match_id").values_list(
            *("match_id", "ended_at", "result", "speed", "match__first", "match__ending"),
            *("match__leaver", "match__moves_made", "match__review__state"),
            named=True,
        )[:LATEST]
    )
    tables = defaultdict(list)
    for seat in Seat.objects.filter(match__in=[row.match_id for row in rows]).values_list(
        *("pk", "match_id", "number", "user_id", "user__username", "user__is_bot"),
        *("bot_level", "rank"),
        named=True,
    ):
        tables[seat.match_id].append(seat)
    own = {s.match_id: s for seats in tables.values() for s in seats if s.user_id == user_id}
    summaries = Summary.objects.in_bulk([seat.pk for seat in own.values()])
    return [
        Played(
            row.match_id,
            row.ended_at,
            row.result,
            row.speed,
            opened=row.match__first == mine.number,
            against=_against(row, tables[row.match_id], mine.number),
            review=row.match__review__state,
            summary=summaries.get(mine.pk),
            reviewable=game.mind is not None
            and row.match__moves_made[mine.number] > 0
            and row.match__review__state != State.FAILED,
        )
        for row in reversed(rows)
        if (mine := own.get(row.match_id))  # In a merge, seats change hands before entries do.
    ]


def _against(row: Any, seats: list[Any], own: int) -> dict[str, str]:
    """Bots of one level are one opponent, and the best placed of them stands for all."""
    ranks = tuple(seat.rank for seat in seats)
    conclusion = Conclusion(row.match__ending, row.match__leaver, False, ranks)
    return {
        _name(seat): conclusion.between(own, seat.number)
        for seat in sorted(seats, key=lambda seat: -(seat.rank or 0))
        if seat.number != own
    }


def _name(seat: Any) -> str:
    return labelled(seat.user__username or bot_name(seat.bot_level), is_bot=seat.user__is_bot)
