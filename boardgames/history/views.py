from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET, require_safe

from boardgames.accounts.models import User
from boardgames.history import exports, panels
from boardgames.history.paging import PAGE_SIZE, page_of
from boardgames.history.search import PagingForm, SearchForm, history_of, recent_matches
from boardgames.history.standing import in_play, is_seen_online, record_against, standings_of
from boardgames.history.totals import totals_of
from boardgames.matches import holidays
from boardgames.matches.reliability import reliability_of
from boardgames.web import paging

ON_A_PROFILE = 10


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(User.objects.named(name))
    if player.deleted_at and name != player.username:
        return redirect(player)
    standings = standings_of(player)
    context = {
        "player": player,
        "online": is_seen_online(player, request.user),
        "holiday": holidays.current(player),
        "reliability": reliability_of(player.pk),
        "standings": standings,
        "played": sum(t.matches for s in standings for t in (s.people, s.bots) if t),
        "record": record_against(request.user, player),
        "panels": panels.profile.draw(request, player),
        "in_play": paging.page_of(
            request, in_play(player, request.user).with_players(), PAGE_SIZE, "playing"
        ),
        "page": page_of(history_of(player, request.user), size=ON_A_PROFILE, pictured=True),
    }
    return render(request, "history/profile.html", context)


@require_safe
def matches(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(User.objects.named(name))
    form = SearchForm(request.GET, player, request.user)
    context: dict[str, Any] = {"player": player, "form": form}
    if not form.is_valid():
        return render(request, "history/matches.html", context, status=400)
    entries = form.entries(player, request.user)
    # The template calls it on the first page alone.
    context["totals"] = partial(totals_of, entries, form.cleaned_data["opponent"])
    return _paged(request, "history/matches.html", entries, context)


@require_safe
def recent(request: HttpRequest) -> HttpResponse:
    return _paged(request, "history/recent.html", recent_matches(), {"player": None})


@require_GET
def export(request: HttpRequest, name: str, extension: str) -> HttpResponseBase:
    player = get_object_or_404(User.objects.named(name))
    form = SearchForm(request.GET, player, request.user)
    if not form.is_valid():
        return render(request, "history/matches.html", {"player": player, "form": form}, status=400)
    exports.count(request)
    kind = exports.FORMATS[extension]
    disposition = content_disposition_header(True, f"{player.username}-matches.{extension}")
    return StreamingHttpResponse(
        exports.stream(form.entries(player, request.user), player, kind),
        content_type=kind.content_type,
        headers={"Content-Disposition": disposition, "Cache-Control": "private, no-store"},
    )


def _paged(
    request: HttpRequest, template: str, rows: QuerySet[Any], context: dict[str, Any]
) -> HttpResponse:
    paging = PagingForm(request.GET)
    if not paging.is_valid():
        return render(request, template, {**context, "paging": paging}, status=400)
    page = page_of(rows, **paging.cleaned_data, pictured=True)
    return render(request, template, {**context, "page": page})
