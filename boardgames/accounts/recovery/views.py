"""The pages behind mailed links. Opening one logs nobody out, where allauth's own would."""

from typing import Any

from allauth.account import views as allauth
from django.contrib import auth
from django.forms import Form
from django.http import Http404
from django.shortcuts import redirect
from django.urls import reverse


class ConfirmEmailView(allauth.ConfirmEmailView):  # type: ignore[misc]
    def logout_other_user(self, confirmation: object) -> None:
        pass

    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().post(*args, **kwargs)
        except Http404:  # Confirmed in another tab, or too late. The page says so.
            return redirect(self.request.path)


class NewPasswordView(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    def logout(self) -> None:
        """Whoever is here stays until the login, which brings a guest's matches along."""

    def get_context_data(self, **context: Any) -> Any:
        return super().get_context_data(owner=self.reset_user, **context)

    def form_valid(self, form: Form) -> Any:
        if self.request.user == self.reset_user:
            # The new password ends this session, and would end the wait for a two-factor code.
            auth.logout(self.request)
        response = super().form_valid(form)
        if response.url == reverse("mfa_authenticate"):
            return redirect(self.passthrough_next_url(response.url))
        return response
