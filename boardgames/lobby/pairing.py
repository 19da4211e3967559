"""Quick pairing: the nearest ratings first, within a reach that widens as both players wait."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from boardgames.accounts.models import User
from boardgames.lobby import admission, seeking, tables
from boardgames.lobby.models import Seek
from boardgames.matches.starting import Terms
from boardgames.schedule import jobs
from boardgames.web.refusals import Refusal
from boardgames.web.transactions import action

FIRST_REACH = 100
REACH_A_SECOND = 20
NEIGHBOURS = 8
"""How many of the next higher ratings are tried for each player."""

Pair = tuple[Seek, Seek]


def pair_up(now: datetime) -> None:
    waiting = Seek.objects.filter(match=None, seen_at__gte=now - seeking.LEASE)
    pools: dict[tuple[str, str, bool], list[Seek]] = defaultdict(list)
    for seek in waiting.select_related("user"):
        if admission.is_offered(seek.slug):
            pools[seek.slug, seek.pace_text, seek.rated].append(seek)
    for pool in pools.values():
        for pair in _nearest_pairs(pool, now):
            # Both pages must have answered since, so that a browser that died is not paired.
            if all(seek.seen_at > _in_reach_from(pair) for seek in pair):
                with jobs.isolated("Pairing two players"):
                    _start(pair)


def _gap(pair: Pair) -> int:
    return abs(pair[0].rating - pair[1].rating)


def _in_reach_from(pair: Pair) -> datetime:
    wait = timedelta(seconds=max(0, _gap(pair) - FIRST_REACH) / REACH_A_SECOND)
    return max(seek.since for seek in pair) + wait


def _nearest_pairs(pool: Iterable[Seek], now: datetime) -> Iterator[Pair]:
    ranked = sorted(pool, key=lambda seek: (seek.rating, seek.pk))
    pairs = [
        (one, other)
        for place, one in enumerate(ranked, start=1)
        for other in ranked[place : place + NEIGHBOURS]
        if _in_reach_from((one, other)) <= now
    ]
    taken: set[Seek] = set()
    for pair in sorted(pairs, key=lambda pair: (_gap(pair), sorted(seek.pk for seek in pair))):
        if taken.isdisjoint(pair) and admission.may_be_paired(pair[0].user, pair[1].user):
            taken.update(pair)
            yield pair


@action
def _start(pair: Pair) -> None:
    """Nothing happens if either has left, or another process has paired them, meanwhile."""
    players = User.objects.locked(seek.user_id for seek in pair)
    rows = Seek.objects.filter(pk__in=[seek.pk for seek in pair], match=None)
    for seek in rows.select_for_update().order_by("pk"):
        try:
            admission.require_queue(seek.game, players[seek.user_id])
        except Refusal:
            seek.delete()
    if rows.count() == len(pair):
        terms = Terms(pace=pair[0].pace, rated=pair[0].rated)
        rows.update(match=tables.start_between(pair[0].game, [seek.user for seek in pair], terms))
