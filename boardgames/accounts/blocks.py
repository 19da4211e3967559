"""A block parts two players in both directions, whichever of them made it.

It also holds for the bot accounts of both. A block of a bot holds for that bot alone.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import product

from django.db.models import Q, QuerySet

from boardgames.accounts.models import Block, User
from boardgames.web import compiled

_Row = tuple[int, int | None, int, int | None]
"""A blocker, one of their bots, the blocked, and one of theirs."""


def parted_from(user_id: int | None) -> frozenset[int]:
    """Everyone whom this player blocks, or is blocked by."""
    return frozenset(() if user_id is None else _by_player(_rows_of_one(user_id))[user_id])


def parted_from_each(user_ids: Collection[int]) -> dict[int, set[int]]:
    """The same for all of these players, in one query."""
    others = _by_player(_rows(user_ids))
    return {user_id: others[user_id] for user_id in user_ids}


def parted(user_id: int | None, others: Collection[int | None]) -> bool:
    return not set(others).isdisjoint(parted_from(user_id))


def _rows(user_ids: Collection[int]) -> QuerySet[Block, _Row]:
    owners = User.objects.filter(pk__in=user_ids, is_bot=True).values("owner")
    theirs = Block.objects.filter(
        Q(blocker__in=user_ids)
        | Q(blocked__in=user_ids)
        | Q(blocker__in=owners)
        | Q(blocked__in=owners)
    )
    return theirs.values_list("blocker", "blocker__bots", "blocked", "blocked__bots")


@compiled.query
def _rows_of_one(user_id: int) -> QuerySet[Block, _Row]:
    return _rows([user_id])


def _by_player(rows: Iterable[_Row]) -> defaultdict[int, set[int]]:
    others = defaultdict(set)
    for row in rows:
        for one, other in product(filter(None, row[:2]), filter(None, row[2:])):
            others[one].add(other)
            others[other].add(one)
    return others
