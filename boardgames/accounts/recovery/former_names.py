"""A name that staff changed still logs in, as its owner may not know the new one."""

from typing import Any

from allauth.account import auth_backends
from django.http import HttpRequest

from boardgames.accounts import names
from boardgames.accounts.models import FormerName, User
from boardgames.accounts.signals import renamed
from boardgames.web import limits
from boardgames.web.refusals import TooMany


def keep(player: User, former: str) -> None:
    """Call it in the transaction that renames the player."""
    FormerName.objects.update_or_create(
        player=player, folded_name=names.fold(former), defaults={"name": former}
    )
    renamed.send(User, player=player, former=former)


def holders_of(name: str) -> list[User]:
    """The latest first. The name is free for others, so one of them may have it now."""
    if "\0" in name:
        return []
    rows = FormerName.objects.filter(folded_name=names.fold(name)).select_related("player")
    return [row.player for row in rows.order_by("-pk")]


class AuthenticationBackend(auth_backends.AuthenticationBackend):  # type: ignore[misc]
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        if user := super().authenticate(request, **credentials):
            return user
        for holder in holders_of(credentials.get("username") or ""):
            present = {**credentials, "username": holder.username}
            if _may_try(holder) and (user := super().authenticate(request, **present)):
                return user
        return None


def _may_try(holder: User) -> bool:
    """The name's count of wrong passwords is its new holder's, who can clear it at will."""
    try:
        limits.count("former_name_logins", f"{holder.pk} {holder.password}")
    except TooMany:
        return False
    return True
