from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts import guests, preferences
from boardgames.accounts.models import User

# Resetting a password is for another account, one that the guest wants to log in to.
OPEN_TO_GUESTS = (
    "account_login",
    "account_logout",
    "account_signup",
    "account_inactive",
    "account_reset_password",
    "mfa_authenticate",
)


def has_read_user(request: HttpRequest) -> bool:
    """Whether `request.user` now costs no query, which Django has no public way to ask.

    Needed by `test_preferences_cost_no_query`.
    """
    return hasattr(request, "_cached_user")


class Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)


class PreferencesMiddleware(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        with timezone.override(preferences.time_zone_of(request)):
            response = self.get_response(request)
        if has_read_user(request) and isinstance(request.user, User):
            preferences.Preferences.of_player(request.user).set_cookies(request, response)
        return response


class GuestMiddleware(Middleware):
    """Keeps guests from allauth's pages, which would give one a password or an address."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        name = request.resolver_match.view_name if request.resolver_match else ""
        closed = name.startswith(("account_", "mfa_")) and not name.startswith(OPEN_TO_GUESTS)
        if closed and guests.guest_of(request):
            messages.info(request, _("A guest has no password or email address. Sign up first."))
            return redirect("account_signup")
        return None
