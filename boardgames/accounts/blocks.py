"""A block parts two players in both directions, whichever of them made it."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q

from boardgames.accounts.models import Block


def parted_from(user_id: int | None) -> frozenset[int]:
    """Everyone whom this player blocks, or is blocked by."""
    return frozenset(() if user_id is None else parted_from_each([user_id])[user_id])


def parted_from_each(user_ids: Collection[int]) -> dict[int, set[int]]:
    """The same for all of these players, in one query."""
    others = defaultdict(set)
    theirs = Block.objects.filter(Q(blocker__in=user_ids) | Q(blocked__in=user_ids))
    for blocker, blocked in theirs.values_list("blocker", "blocked"):
        others[blocker].add(blocked)
        others[blocked].add(blocker)
    return {user_id: others[user_id] for user_id in user_ids}


def parted(user_id: int | None, others: Collection[int | None]) -> bool:
    return not set(others).isdisjoint(parted_from(user_id))
