"""What every template may ask. Each value is a callable, so it costs nothing until it is used."""

from functools import cache

from django.http import HttpRequest
from django.urls import reverse

from boardgames.accounts import guests, membership
from boardgames.accounts.models import Policy, Registration
from boardgames.accounts.preferences import Preferences
from boardgames.accounts.redirects import way_back

INVITATION_KEY = "invitation"
"""In the session of someone who has opened an invitation."""


def visitor(request: HttpRequest) -> dict[str, object]:
    def private_path() -> str:
        guest = guests.guest_of(request)
        return reverse("accounts:come_back", args=[guest.pk, guests.key_of(guest)]) if guest else ""

    def may_sign_up() -> bool:
        registration = Policy.current().registration
        invited = registration == Registration.INVITATION and INVITATION_KEY in request.session
        return invited or registration == Registration.OPEN

    return {
        "may_sign_up": may_sign_up,
        "outsider": lambda: hasattr(request, "user") and membership.is_outsider(request.user),
        "policy": Policy.current,
        "preferences": cache(lambda: Preferences.of(request)),
        "private_path": private_path,
        "way_back": lambda: way_back(request),
    }
