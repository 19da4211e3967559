"""A block parts two players in both directions, whichever of them made it.

It also holds for the bot accounts of both. A block of a bot holds for that bot alone.
"""

from collections import defaultdict
from collections.abc import Collection
from itertools import product

from django.db.models import Q

from boardgames.accounts.models import Block, User


def parted_from(user_id: int | None) -> frozenset[int]:
    """Everyone whom this player blocks, or is blocked by."""
    return frozenset(() if user_id is None else parted_from_each([user_id])[user_id])


def parted_from_each(user_ids: Collection[int]) -> dict[int, set[int]]:
    """The same for all of these players, in one query."""
    others = defaultdict(set)
    owners = User.objects.filter(pk__in=user_ids, is_bot=True).values("owner")
    theirs = Block.objects.filter(
        Q(blocker__in=user_ids)
        | Q(blocked__in=user_ids)
        | Q(blocker__in=owners)
        | Q(blocked__in=owners)
    )
    for row in theirs.values_list("blocker", "blocker__bots", "blocked", "blocked__bots"):
        for one, other in product(filter(None, row[:2]), filter(None, row[2:])):
            others[one].add(other)
            others[other].add(one)
    return {user_id: others[user_id] for user_id in user_ids}


def parted(user_id: int | None, others: Collection[int | None]) -> bool:
    return not set(others).isdisjoint(parted_from(user_id))
