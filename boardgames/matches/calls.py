"""What awaits a player elsewhere on the site. Every page shows the most pressing call.

An app adds calls of its own with `@calls.source`, and says that they changed with `calls.refresh`.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from math import inf

from boardgames.accounts.models import User
from boardgames.matches.models import Seat
from boardgames.realtime import broadcast
from games.registry import Game


class Urgency(IntEnum):
    TURN = 1
    NEWS = 2
    PLAYING = 3
    NOTICE = 4
    WAITING = 5


@dataclass(frozen=True)
class Call:
    """Its words are in the active language. Calls that compare equal are drawn alike."""

    urgency: Urgency
    url: str
    headline: str
    detail: str
    button: str
    game: Game | None = field(default=None, compare=False)
    match: str = ""
    """The code of a live match. The call follows its moves, and counts as showing it."""
    keep_url: str = ""
    """An address that the page keeps asking, to hold a place, until its JSON has a `go`."""
    due: float | None = field(default=None, compare=False)
    """When the player's clock runs out, by `time.monotonic`."""
    revision: int = field(default=0, compare=False)


Source = Callable[[User, str], Iterable[Call]]
"""It is given the player, and the path of the page that they are on."""

_sources: list[Source] = []


def source(function: Source) -> Source:
    """Call it from a module that the app's `ready` imports."""
    _sources.append(function)
    return function


def of(player: User, here: str = "") -> list[Call]:
    return in_order(call for read in _sources for call in read(player, here) if call.url != here)


def in_order(calls: Iterable[Call]) -> list[Call]:
    return sorted(calls, key=lambda call: (call.urgency, call.due or inf, call.url))


def refresh(user_id: int) -> None:
    """After the commit, have the player's open pages read their calls again."""
    broadcast.after_commit(broadcast.player_topic(user_id), "calls")


def note_shown(user_id: int, codes: Collection[str]) -> None:
    """The player has seen that these matches are under way, and can be held to them."""
    codes = [code for code in codes if code.isalnum()]  # They may come from a page.
    seats = Seat.objects.filter(
        user=user_id, match__code__in=codes, match__started_at__isnull=False, shown=False
    )
    # Asked first: on SQLite even an update of no rows queues behind the moves.
    if keys := list(seats.values_list("pk", flat=True)):
        Seat.objects.filter(pk__in=keys).update(shown=True)
