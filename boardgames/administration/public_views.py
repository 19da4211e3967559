"""What the administrator's choices show to everyone: who may sign up, and the rules of conduct."""

from http import HTTPStatus
from typing import Any

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from boardgames.accounts import views as accounts
from boardgames.accounts.context import INVITATION_KEY
from boardgames.accounts.models import Policy, Registration
from boardgames.administration import invitations
from boardgames.administration.models import Admission, Invitation

SESSION_KEY = INVITATION_KEY


@require_safe
def conduct(request: HttpRequest) -> HttpResponse:
    return render(request, "administration/conduct.html")


@require_safe
def invited(request: HttpRequest, key: str) -> HttpResponse:
    if not Invitation.objects.usable().filter(key=key).exists():
        return _closed(request, spent=True)
    request.session[SESSION_KEY] = key
    return redirect("account_signup")


def _closed(request: HttpRequest, *, spent: bool) -> HttpResponse:
    template = "administration/signup_closed.html"
    return render(request, template, {"spent": spent}, status=HTTPStatus.FORBIDDEN)


class SignupView(accounts.SignupView):
    @property
    def key(self) -> str:
        return str(self.request.session.get(SESSION_KEY, ""))

    def is_open(self) -> bool:
        registration = Policy.current().registration
        if registration == Registration.INVITATION:
            return Invitation.objects.usable().filter(key=self.key).exists()
        return registration == Registration.OPEN

    def closed(self) -> HttpResponse:
        return _closed(self.request, spent=bool(self.key))

    def form_valid(self, form: Form) -> Any:
        if Policy.current().registration != Registration.INVITATION:
            return super().form_valid(form)
        key = self.key
        invitation = Invitation.objects.filter(key=key).first()
        if not (invitation and invitations.spend(key)):
            return self.closed()
        response = super().form_valid(form)
        if form.errors:
            invitations.refund(key)
        elif member := getattr(self, "user", None):
            Admission.objects.update_or_create(
                player=member, defaults={"invitation": invitation.pk, "note": invitation.note}
            )
        return response
