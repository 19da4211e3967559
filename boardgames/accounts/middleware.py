from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.core.exceptions import ReauthenticationRequired
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from boardgames.accounts import guests, preferences, sessions
from boardgames.accounts.models import User

# A mailed link is for another account, one that the guest may want to log in to.
OPEN_TO_GUESTS = (
    "account_login",
    "account_logout",
    "account_signup",
    "account_inactive",
    "account_confirm_email",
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
        if has_read_user(request):
            preferences.mirror(request, response)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        """The cookies do not yet know of a choice that was made on another device."""
        if not (has_read_user(request) and isinstance(player := request.user, User)):
            return
        if player.time_zone and player.time_zone in preferences.time_zones():
            timezone.activate(player.time_zone)
        if player.language:
            translation.activate(player.language)


class RenewalMiddleware(Middleware):
    """Using the site keeps a player logged in."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        viewed = request.method == "GET" and response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR
        if viewed and has_read_user(request) and isinstance(request.user, User):
            sessions.renew(request, request.user)
        return response


class GuestMiddleware(Middleware):
    """Keeps guests from allauth's pages, which would give one a password or an address."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        name = request.resolver_match.view_name if request.resolver_match else ""
        closed = name.startswith(("account_", "mfa_")) and not name.startswith(OPEN_TO_GUESTS)
        if closed and guests.guest_of(request):
            messages.info(request, _("A guest has no password or email address."))
            return redirect("account_signup")
        return None


class ReauthenticationMiddleware(Middleware):
    """Asks for the password, and then leads back to the form.

    allauth would keep the whole request in the session, with its cookies and network address.
    """

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, ReauthenticationRequired) or get_adapter().is_ajax(request):
            return None
        page = "account_reauthenticate" if request.user.is_authenticated else "account_login"
        return redirect(reverse(page, query={"next": request.get_full_path()}))
