from typing import Any

from django.http import HttpRequest

from boardgames.accounts import names
from boardgames.accounts.recovery import former_names
from boardgames.moderation.models import Sanction


class AuthenticationBackend(former_names.AuthenticationBackend):
    """A removed name logs in until another is chosen, as its owner cannot know the stand-in."""

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        user = super().authenticate(request, **credentials)
        name = names.fold(credentials.get("username") or "")
        if user or not name or "\0" in name:
            return user
        for removal in Sanction.objects.in_force().filter(folded_name=name):
            stand_in = {**credentials, "username": removal.player.username}
            if user := super().authenticate(request, **stand_in):
                return user
        return None
