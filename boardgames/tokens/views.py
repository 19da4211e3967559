"""A person's tokens and bots. A secret is in the one answer that made it, and nowhere else."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_variables
from django.views.decorators.http import require_http_methods, require_POST

from boardgames.accounts import panels, restrictions
from boardgames.accounts.models import User
from boardgames.tokens import bot_accounts, granting, issuing
from boardgames.tokens.forms import BotForm, TokenForm
from boardgames.tokens.models import Token
from boardgames.web import limits, repeats
from boardgames.web.panels import Drawn
from boardgames.web.refusals import Refusal, TooMany

_View = Callable[..., HttpResponse]
_get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def for_owners(view: _View) -> _View:
    """Calls the view with the request and its person, and shows a refusal above their lists."""

    @never_cache
    @sensitive_variables()
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not isinstance(person := request.user, User):
            return redirect_to_login(reverse("tokens:tokens"))
        if person.is_guest:
            return render(request, "tokens/guest.html", status=HTTPStatus.FORBIDDEN)
        try:
            return view(request, person, **kwargs)
        except Refusal as refusal:
            return _refused(request, person, refusal)

    return guarded


@panels.home.register
def _on_the_account_page(request: HttpRequest, person: User) -> Drawn:
    return "tokens/panel.html", _lists(person)


@repeats.redraws
@_get_or_post
@for_owners
def tokens(request: HttpRequest, person: User) -> HttpResponse:
    if request.method != "POST":
        lost = _(
            "That token was made, but it is shown only once. "
            "If you did not get to copy it, revoke it below and make another."
        )
        return _page_after_any_repeat(request, person, lost)
    form = TokenForm(request.POST)
    if not form.is_valid():
        return _page(request, person, HTTPStatus.UNPROCESSABLE_ENTITY, token_form=form)
    try:
        secret = granting.grant(person, **form.cleaned_data)
    except Refusal as refusal:
        return _refused(request, person, refusal, token_form=form)
    return render(request, "tokens/made.html", {"secret": secret, **form.cleaned_data})


@require_POST
@for_owners
def revoke(request: HttpRequest, person: User, number: int) -> HttpResponse:
    issuing.end(Token.objects.kept_by(person).filter(pk=number))
    messages.success(request, _("The token is revoked."))
    return redirect("tokens:tokens")


@repeats.redraws
@_get_or_post
@for_owners
def bots(request: HttpRequest, person: User) -> HttpResponse:
    if request.method != "POST":
        return _page_after_any_repeat(request, person, _lost_for_a_bot())
    form = BotForm(request.POST)
    if form.is_valid():
        try:
            bot, secret = bot_accounts.make(person, form.cleaned_data["username"])
        except Refusal as refusal:
            if refusal.code != "bad_name":
                return _refused(request, person, refusal, bot_form=form)
            form.add_error("username", refusal.message)
        else:
            return render(request, "tokens/made.html", {"secret": secret, "bot": bot})
    return _page(request, person, HTTPStatus.UNPROCESSABLE_ENTITY, bot_form=form)


@repeats.redraws
@_get_or_post
@for_owners
def replace_token(request: HttpRequest, person: User, number: int) -> HttpResponse:
    if request.method != "POST":
        return _page_after_any_repeat(request, person, _lost_for_a_bot())
    bot, secret = bot_accounts.replace_token(person, number)
    return render(request, "tokens/made.html", {"secret": secret, "bot": bot})


def _lost_for_a_bot() -> str:
    return _(
        "Your bot has its token, but that is shown only once. "
        "If you did not get to copy it, give the bot a new token below."
    )


def _page_after_any_repeat(request: HttpRequest, person: User, lost: str) -> HttpResponse:
    if repeats.repeated_form(request) is not None:
        messages.warning(request, lost)
    return _page(request, person)


def _refused(request: HttpRequest, person: User, refusal: Refusal, **forms: Form) -> HttpResponse:
    if isinstance(refusal, TooMany):
        limits.note_wait(request, refusal.retry_after)
    return _page(request, person, refusal.status, refusal=refusal, **forms)


def _page(
    request: HttpRequest, person: User, status: int = HTTPStatus.OK, **context: object
) -> HttpResponse:
    return render(request, "tokens/page.html", _lists(person) | context, status=status)


def _lists(person: User) -> dict[str, object]:
    return {
        "tokens": person.tokens.order_by("pk"),
        "bots": person.bots.order_by("pk").prefetch_related("tokens"),
        "token_form": TokenForm(),
        "bot_form": BotForm(),
        "bar": restrictions.on_play(person),
    }
