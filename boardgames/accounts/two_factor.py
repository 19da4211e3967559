"""allauth's two-factor login, in the site's words and open to a guest who logs in."""

from http import HTTPStatus
from typing import Any

from allauth.account.stages import LoginStageController
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.base import forms as allauth
from allauth.mfa.stages import AuthenticateStage
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY
from allauth.mfa.totp.views import ActivateTOTPView
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from boardgames.accounts import sessions
from boardgames.accounts.forms import SiteWording
from boardgames.accounts.models import Policy, User


class Adapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultMFAAdapter.error_messages,
        "incorrect_code": _("That code is wrong, or was used already. Try the next one."),
    }

    def get_totp_label(self, user: User) -> str:
        return user.username

    def get_totp_issuer(self) -> str:
        return Policy.current().name


class CodeWording(SiteWording):
    labels = {"code": _("Code")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].widget.attrs["inputmode"] = "numeric"

    def clean_code(self) -> Any:
        try:
            return super().clean_code()  # type: ignore[misc]
        except ValidationError as refusal:
            if refusal.code not in ("too_many_login_attempts", "rate_limited"):
                raise
            # allauth's message is the one about passwords.
            text = _("Too many wrong codes. Try again in five minutes.")
            raise ValidationError(text, code="too_many_codes") from None


class ActivateForm(CodeWording, ActivateTOTPForm):  # type: ignore[misc]
    pass


class ActivateView(ActivateTOTPView):  # type: ignore[misc]
    def get_form(self, form_class: Any = None) -> Any:
        """A phone reloads the page on the way back from the app, which has the key by then.

        allauth makes a new key for each GET, and has no public way to keep one.
        Needed by `test_the_key_stays_when_its_page_is_reloaded`.
        """
        shown = self.request.session.get(SECRET_SESSION_KEY)
        form = super().get_form(form_class)
        form.secret = self.request.session[SECRET_SESSION_KEY] = shown or form.secret
        return form

    def form_valid(self, form: ActivateForm) -> Any:
        response = super().form_valid(form)
        sessions.end_others(self.request, self.request.user)
        return response


class AuthenticateForm(CodeWording, allauth.AuthenticateForm):  # type: ignore[misc]
    pass


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def ask_for_code(request: HttpRequest) -> HttpResponse:
    """The second step of a login. allauth's own view sends a guest away, as already signed in."""
    stage = LoginStageController.enter(request, AuthenticateStage.key)
    if not stage or not stage.login.user.is_active:
        return redirect("account_login")
    form = AuthenticateForm(
        request.POST if request.method == "POST" else None, user=stage.login.user
    )
    if form.is_valid():
        form.save()
        logged_in: HttpResponse = stage.exit()
        return logged_in
    form.fields["code"].widget.attrs["autofocus"] = True
    limited = form.has_error("code", "too_many_codes")
    status = HTTPStatus.TOO_MANY_REQUESTS if limited else HTTPStatus.OK
    return render(request, "mfa/authenticate.html", {"form": form}, status=status)
