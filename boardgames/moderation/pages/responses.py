"""What the views of moderation share: who is let in, and how a refusal is shown."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from boardgames.accounts.models import User
from boardgames.web.refusals import Refusal

View = Callable[..., HttpResponse]


def for_players(view: View) -> View:
    """Calls the view with the request and then its player."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not isinstance(request.user, User):
            return redirect_to_login(request.get_full_path())
        try:
            return view(request, request.user, **kwargs)
        except Refusal as refusal:
            context = {"refusal": refusal}
            return render(request, "moderation/refused.html", context, status=refusal.status)

    return guarded


def for_those_who(qualify: Callable[[User], bool]) -> Callable[[View], View]:
    """Like `for_players`, but any other player gets 403."""

    def guard(view: View) -> View:
        @for_players
        @wraps(view)
        def guarded(request: HttpRequest, user: User, **kwargs: Any) -> HttpResponse:
            if not qualify(user):
                raise PermissionDenied
            return view(request, user, **kwargs)

        return guarded

    return guard


for_moderators = for_those_who(lambda user: user.may_moderate)


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def form_page(
    request: HttpRequest,
    template: str,
    form: forms.Form,
    act: Callable[[], HttpResponse],
    **context: object,
) -> HttpResponse:
    """Act on a valid form. If that is refused, show why, and keep what was typed."""
    status = 422 if form.is_bound else 200
    if form.is_valid():
        try:
            return act()
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            status = refusal.status
    return render(request, f"moderation/{template}.html", {"form": form, **context}, status=status)
