"""A member has an account. On a members-only site, visitors and guests are outsiders."""

from typing import TypeGuard

from django.contrib.auth.models import AnonymousUser

from boardgames.accounts.models import Policy, User


def is_member(visitor: User | AnonymousUser) -> TypeGuard[User]:
    return isinstance(visitor, User) and not visitor.is_guest


def is_outsider(visitor: User | AnonymousUser) -> bool:
    return not is_member(visitor) and Policy.current().members_only
