"""The bar at the top of every page, which shows the first of a player's calls."""

import time
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

from django.template.loader import render_to_string
from django.utils import timezone, translation

from boardgames.accounts.models import User
from boardgames.matches import calls
from boardgames.matches.calls import Call

_LONGEST_WAIT = 24 * 60 * 60


@dataclass
class Bar:
    calls: list[Call] = field(default_factory=list)
    standing: str = ""
    """`banned`, or `news` of a decision that the player has yet to read."""
    lapses_at: float | None = None
    """When a sanction runs out, which nothing announces. By `time.monotonic`."""
    another_match: bool = False
    """On a match's page, whether it is the player's turn in another."""

    @classmethod
    def of(cls, player: User, here: str) -> Self:
        if player.is_banned:
            return cls(standing="banned")
        now = timezone.now()
        ends = (player.muted_until, player.barred_until, player.unpaired_until)
        waits = [(end - now).total_seconds() for end in ends if end and end > now]
        return cls(
            calls.of(player, here),
            "news" if player.has_unseen_sanction else "",
            time.monotonic() + min(*waits, _LONGEST_WAIT) if waits else None,
            _another_match_awaits(player, here),
        )

    def fields(self) -> dict[str, object]:
        """For `calls.js`. Times are in seconds from now, so a wrong device clock cannot matter."""
        first = self.calls[0] if self.calls else None
        return {
            "html": _draw(first, len(self.calls) - 1, translation.get_language()) if first else "",
            "dueIn": _seconds_until(first.due if first else None),
            "keep": [call.keep_url for call in self.calls if call.keep_url],
            "standing": self.standing,
            "lapsesIn": _seconds_until(self.lapses_at),
            "anotherMatch": self.another_match,
        }


def _another_match_awaits(player: User, here: str) -> bool:
    section, _, code = here.strip("/").partition("/")
    if section != "matches" or not code.isalnum():  # The path comes from a page.
        return False
    seats = player.seats.filter(ended_at=None).exclude(match__code=code)
    turns = seats.values_list("number", "match__to_move")
    return any(number in to_move for number, to_move in turns)


@lru_cache(maxsize=256)
def _draw(call: Call, more: int, language: str) -> str:
    """A live match goes back and forth between two bars."""
    return render_to_string("site/call.html", {"call": call, "more": more}).strip()


def _seconds_until(moment: float | None) -> float | None:
    return None if moment is None else round(max(0.0, moment - time.monotonic()), 2)
