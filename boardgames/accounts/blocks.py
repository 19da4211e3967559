"""A block parts two players in both directions, whichever of them made it."""

from collections.abc import Collection

from django.db.models import Q

from boardgames.accounts.models import Block


def parted_from(user_id: int | None) -> frozenset[int]:
    """Everyone whom this player blocks, or is blocked by."""
    if user_id is None:
        return frozenset()
    pairs = Block.objects.filter(Q(blocker=user_id) | Q(blocked=user_id))
    both = pairs.values_list("blocker", "blocked")
    return frozenset(other for pair in both for other in pair if other != user_id)


def parted(user_id: int | None, others: Collection[int | None]) -> bool:
    return not set(others).isdisjoint(parted_from(user_id))
