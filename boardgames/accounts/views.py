"""The account page, and those of allauth's views that need to answer differently."""

from http import HTTPStatus
from typing import Any

from allauth.account import views as allauth
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from boardgames.accounts.adapter import mail_failed


@never_cache
@login_required
def home(request: HttpRequest) -> HttpResponse:
    address = EmailAddress.objects.filter(user=request.user).order_by("-verified").first()
    context = {"address": address, "mail_enabled": settings.MAIL_ENABLED}
    return render(request, "accounts/home.html", context)


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as refusal:  # Someone took the name since the form was checked.
            form.add_error("username", refusal)
            return self.form_invalid(form)


class LoginView(allauth.LoginView):  # type: ignore[misc]
    def form_invalid(self, form: Form) -> Any:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "too_many_login_attempts"):
            response.status_code = HTTPStatus.TOO_MANY_REQUESTS
        return response


class MailAware:
    def get_context_data(self, **context: Any) -> Any:
        return super().get_context_data(mail_enabled=settings.MAIL_ENABLED, **context)  # type: ignore[misc]


class EmailView(MailAware, allauth.EmailView):  # type: ignore[misc]
    pass


class PasswordResetView(MailAware, allauth.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> Any:
        # An unknown address gets a mail too, so a failure tells nobody who has an account.
        response = super().form_valid(form)
        if mail_failed(self.request):
            return self.render_to_response(self.get_context_data(form=form, mail_failed=True))
        return response
