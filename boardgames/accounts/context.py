"""What every template may ask. Each value is a callable, so it costs nothing until it is used."""

from functools import cache

from django.http import HttpRequest
from django.urls import reverse

from boardgames.accounts import guests
from boardgames.accounts.models import Policy
from boardgames.accounts.preferences import Preferences
from boardgames.accounts.redirects import way_back


def visitor(request: HttpRequest) -> dict[str, object]:
    def private_path() -> str:
        guest = guests.guest_of(request)
        return reverse("accounts:come_back", args=[guest.pk, guests.key_of(guest)]) if guest else ""

    return {
        "policy": Policy.current,
        "preferences": cache(lambda: Preferences.of(request)),
        "private_path": private_path,
        "way_back": lambda: way_back(request),
    }
