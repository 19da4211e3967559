"""A player's own pages, and those of allauth's views that need to answer differently."""

from dataclasses import asdict
from http import HTTPStatus
from typing import Any, cast

from allauth.account import views as allauth
from allauth.account.models import EmailAddress
from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from boardgames.accounts import guests, panels, sessions
from boardgames.accounts.adapter import mail_failed
from boardgames.accounts.forms import PreferencesForm, ReauthenticateForm
from boardgames.accounts.models import User
from boardgames.accounts.preferences import Preferences
from boardgames.accounts.recovery.addresses import confirmed_address
from boardgames.accounts.redirects import own_path


@never_cache
@login_required
def home(request: HttpRequest) -> HttpResponse:
    if guests.guest_of(request):
        return render(request, "accounts/guest.html")
    address = EmailAddress.objects.filter(user=request.user).order_by("-verified").first()
    context = {
        "address": address,
        "mail_enabled": settings.MAIL_ENABLED,
        "two_factor": is_mfa_enabled(request.user),
        "panels": panels.home.draw(request, cast(User, request.user)),
    }
    return render(request, "accounts/home.html", context)


@require_POST
def log_out_everywhere(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, User):
        sessions.end_others(request, request.user)
        messages.success(request, _("You are logged out everywhere but here."))
    return redirect("accounts:home")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = PreferencesForm(posted, initial=asdict(Preferences.of(request)))
    if not form.is_valid():
        status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
        return render(request, "accounts/preferences.html", {"form": form}, status=status)
    chosen = Preferences(**form.cleaned_data)
    if isinstance(request.user, User):
        chosen.store_on(request.user)
    response = redirect(own_path(request.GET.get("next", "")) or "lobby:home")
    chosen.set_cookies(request, response)
    return response


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def come_back(request: HttpRequest, number: int, key: str) -> HttpResponse:
    """Only a POST signs in, since a chat app fetches every link that is pasted into it."""
    guest = guests.holder_of(number, key)
    if guest and request.method == "POST":
        present = guests.guest_of(request)
        if present and present != guest and "bring_matches" in request.POST:
            guests.merge(present, guest)
        auth.login(request, guest)
    if guest and guest == request.user:
        response: HttpResponse = redirect("lobby:home")
    else:
        status = HTTPStatus.OK if guest else HTTPStatus.NOT_FOUND
        response = render(request, "accounts/come_back.html", {"guest": guest}, status=status)
    # Under "no-referrer" the form would be posted with no Origin, and fail the CSRF check.
    response["Referrer-Policy"] = "strict-origin"
    return response


class ForVisitorsAndGuests:
    """allauth would send a guest away, like anyone else who is signed in."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.user.is_authenticated and not guests.guest_of(request):
            return redirect(self.get_authenticated_redirect_url())  # type: ignore[attr-defined]
        return super().dispatch(request, *args, **kwargs)  # type: ignore[misc]


class SignupView(ForVisitorsAndGuests, allauth.SignupView):  # type: ignore[misc]
    def get_initial(self) -> dict[str, Any]:
        guest = guests.guest_of(self.request)
        return {**super().get_initial(), "username": guest.username if guest else ""}

    def form_valid(self, form: Form) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as refusal:  # Someone took the name since the form was checked.
            form.add_error("username", refusal)
            return self.form_invalid(form)


class LoginView(ForVisitorsAndGuests, allauth.LoginView):  # type: ignore[misc]
    def form_invalid(self, form: Form) -> Any:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "too_many_login_attempts"):
            response.status_code = HTTPStatus.TOO_MANY_REQUESTS
        return response


class MailAware:
    def get_context_data(self, **context: Any) -> Any:
        return super().get_context_data(mail_enabled=settings.MAIL_ENABLED, **context)  # type: ignore[misc]


class EmailView(MailAware, allauth.EmailView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Removing a confirmed address takes the password. A mistyped one goes at a tap."""
        confirmed = request.POST.get("email", "").lower() == confirmed_address(self.request.user)
        if confirmed and "action_remove" in request.POST:
            removal = self._removal_form(request.POST)
            if not removal.is_valid():
                blank = self.get_form_class()(user=request.user)
                return self.render_to_response(self.get_context_data(form=blank, removal=removal))
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **context: Any) -> Any:
        return super().get_context_data(**{"removal": self._removal_form(None), **context})

    def _removal_form(self, posted: QueryDict | None) -> ReauthenticateForm:
        return ReauthenticateForm(posted, user=self.request.user, auto_id="removal-%s")


class PasswordResetView(MailAware, allauth.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> Any:
        # An unknown address gets a mail too, so a failure tells nobody who has an account.
        response = super().form_valid(form)
        if mail_failed(self.request):
            return self.render_to_response(self.get_context_data(form=form, mail_failed=True))
        return response
