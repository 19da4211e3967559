"""All that streams ask of the database. They share one thread, which gives way to moves."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from django.db import close_old_connections

from boardgames.accounts.models import Policy
from boardgames.api.stream import lines
from boardgames.api.stream.lines import Ending
from boardgames.matches.models import Match, Seat, Status
from boardgames.matches.scene import Scene
from boardgames.tokens.models import Token
from boardgames.web import precedence

_T = TypeVar("_T")

# Not the sockets' thread, where a program with many matches would hold up people's pages.
_reader = ThreadPoolExecutor(1, "streams")


async def in_thread(read: Callable[[], _T]) -> _T:
    return await asyncio.get_running_loop().run_in_executor(_reader, _run, read)


def _run(read: Callable[[], _T]) -> _T:
    close_old_connections()
    try:
        with precedence.giving_way():
            return read()
    finally:
        close_old_connections()


class Standing(NamedTuple):
    ending: Ending | None
    revisions: dict[str, int]
    """By code, of the player's unfinished matches and challenges."""


def standings(token_ids: Collection[int]) -> dict[int, Standing]:
    """In four queries, however many there are."""
    # Not the cached row, which may be older than the switch.
    if not (Policy.objects.first() or Policy()).api_allowed:
        return dict.fromkeys(token_ids, Standing(Ending.API_OFF, {}))
    tokens = Token.objects.filter(pk__in=token_ids).select_related("player")
    tokens = tokens.only("player__is_active", "player__banned_until")
    revisions = _revisions({token.player_id for token in tokens})
    found = dict.fromkeys(token_ids, Standing(Ending.TOKEN_ENDED, {}))
    for token in tokens:
        ending = Ending.ACCOUNT_CLOSED if token.player.is_shut_out else None
        found[token.pk] = Standing(ending, revisions[token.player_id])
    return found


def _revisions(user_ids: Collection[int]) -> defaultdict[int, dict[str, int]]:
    invitations = Match.invited.through.objects.filter(match__status=Status.WAITING)
    seats = Seat.objects.filter(ended_at=None)
    revisions: defaultdict[int, dict[str, int]] = defaultdict(dict)
    # Invitations first, or one that is accepted between the two queries would be in neither.
    for rows in (invitations.filter(user__in=user_ids), seats.filter(user__in=user_ids)):
        columns = rows.order_by("match_id").values_list("user", "match__code", "match__revision")
        for user_id, code, revision in columns:
            revisions[user_id][code] = revision
    return revisions


class Found(NamedTuple):
    scene: Scene
    invited: bool
    line: bytes
    """Made here, as many at once on the server's loop would hold up people's moves."""


def matches(user_id: int, codes: Collection[str]) -> list[Found]:
    rows = list(Match.objects.filter(code__in=codes).order_by("pk").with_players())
    invited: set[int] = set()
    if tables := {row.pk: row.revision for row in rows if row.status == Status.WAITING}:
        invitations = Match.invited.through.objects.filter(user=user_id, match__in=tables)
        invited = set(invitations.values_list("match", flat=True))
        if dict(Match.objects.filter(pk__in=tables).values_list("pk", "revision")) != tables:
            return matches(user_id, codes)  # Its seats may be those of the later revision.
    scenes = [(Scene.of(row), row.pk in invited) for row in rows]
    return [
        Found(scene, asked, lines.about(scene, user_id, invited=asked)) for scene, asked in scenes
    ]
