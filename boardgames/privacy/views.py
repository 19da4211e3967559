from http import HTTPStatus
from typing import cast

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from boardgames.accounts.forms import ReauthenticateForm
from boardgames.accounts.models import User
from boardgames.matches.models import Status
from boardgames.moderation import powers
from boardgames.privacy import deleting, downloading, periods
from boardgames.privacy.forms import NameForm
from boardgames.tokens import bot_accounts
from boardgames.tokens.views import for_owners
from boardgames.web import limits
from boardgames.web.refusals import TooMany


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "privacy/about.html", {"days": periods.in_days()})


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def download(request: HttpRequest) -> HttpResponseBase:
    player = cast(User, request.user)
    if request.method != "POST":
        return render(request, "privacy/download.html")
    try:
        limits.count_request(request, "data_downloads", player.pk)
    except TooMany:
        status = HTTPStatus.TOO_MANY_REQUESTS
        return render(request, "privacy/download.html", {"limited": True}, status=status)
    disposition = content_disposition_header(True, f"{player.username}-data.json")
    return StreamingHttpResponse(
        downloading.stream(player),
        content_type="application/json",
        headers={"Content-Disposition": disposition},
    )


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    player = cast(User, request.user)
    asking = NameForm if player.is_guest else ReauthenticateForm
    form = asking(request.POST if request.method == "POST" else None, user=player)
    if form.is_valid():
        try:
            deleting.delete_account(player)
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            auth.logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("lobby:home")
    context = {
        "form": form,
        "anonymous_name": deleting.anonymous_name(player.pk),
        "in_play": _in_play(player),
        "bots": player.bots.order_by("pk"),
        "last_administrator": powers.is_sole_administrator(player),
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    return render(request, "privacy/delete.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@for_owners
def delete_bot(request: HttpRequest, owner: User, number: int) -> HttpResponse:
    bot = bot_accounts.own(owner, number)
    deleting.require_deletable(bot)
    if request.method == "POST":
        deleting.delete_account(bot)
        messages.success(request, _("The bot is deleted."))
        return redirect("tokens:bots")
    anonymous_name = deleting.anonymous_name(bot.pk)
    context = {"bot": bot, "anonymous_name": anonymous_name, "in_play": _in_play(bot)}
    return render(request, "privacy/delete_bot.html", context)


def _in_play(player: User) -> int:
    return player.seats.filter(ended_at=None, match__status=Status.PLAYING).count()


@require_safe
def deleted_player(request: HttpRequest, number: int) -> HttpResponse:
    player = get_object_or_404(User.objects.named(deleting.anonymous_name(number)))
    return render(request, "privacy/deleted_player.html", {"player": player})
