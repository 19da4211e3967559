from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from boardgames.accounts import membership
from boardgames.accounts.models import Policy
from boardgames.boards.links import analysis_url
from boardgames.lobby import admission, challenges, listing, one_device, people, rematches, tables
from boardgames.lobby.pages import panels
from boardgames.lobby.pages.fields import Switch
from boardgames.lobby.pages.forms import BotForm, OneDeviceForm, TableForm, require_valid
from boardgames.lobby.pages.newcomers import new_guest
from boardgames.matches import starting
from boardgames.matches.models import Match
from boardgames.matches.pace import presets
from boardgames.matches.pages.responses import match_action, present
from boardgames.matches.scene import Scene
from boardgames.web.paging import page_of
from boardgames.web.refusals import Refusal
from boardgames.web.responses import by_htmx, game_or_404, private

OWN_SHOWN = 20
ONLINE_SHOWN = 6
WATCHABLE_SHOWN = 4
QUICK_PACES = 4


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = _own_matches(request)
    if membership.is_outsider(request.user):
        if by_htmx(request):  # A lobby that was open when the setting changed.
            return private(HttpResponseClientRefresh())
        context["games"] = admission.offered_games()
        return private(render(request, "lobby/members_only.html", context))
    if by_htmx(request) and request.headers.get("HX-Trigger") == "own-list":
        return private(render(request, "lobby/own_list.html", context))
    user_id, games = request.user.pk, admission.offered_games()
    is_member = membership.is_member(request.user)
    online = people.online(user_id, ONLINE_SHOWN + 1)
    watchable = listing.watchable(user_id, WATCHABLE_SHOWN + 1)
    context |= {
        "is_member": is_member,
        "games": games,
        "panels": panels.front.draw(request, None),
        "quick": [(game, presets(game)[:QUICK_PACES]) for game in games],
        "online": online[:ONLINE_SHOWN],
        "more_online": len(online) > ONLINE_SHOWN,
        "watchable": watchable[:WATCHABLE_SHOWN],
        "more_to_watch": len(watchable) > WATCHABLE_SHOWN,
        "tables": listing.rows_for(user_id, listing.first_rows(listing.first_tables())),
    }
    page = "lobby/member_home.html" if is_member else "lobby/home.html"
    template = "lobby/lists.html" if by_htmx(request) else page
    return private(render(request, template, context))


def _own_matches(request: HttpRequest) -> dict[str, object]:
    if not (user_id := request.user.pk):
        return {}
    page = page_of(request, listing.own_keys(user_id), OWN_SHOWN, "own")
    return {
        "declines": listing.declines(user_id),
        "own_matches": listing.own_rows(user_id, page.rows),
        "own_page": page,
    }


@require_safe
def all_tables(request: HttpRequest) -> HttpResponse:
    slug = request.GET.get("game", "").strip()
    game = game_or_404(slug) if slug else None
    page = page_of(request, listing.waiting_tables(slug, request.user.pk), listing.MAX_TABLES)
    rows = listing.rows_for(request.user.pk, listing.table_rows(page.rows))
    context = {"game": game, "page": page, "tables": rows}
    return private(render(request, "lobby/all_tables.html", context))


@require_safe
@login_required
def next_match(request: HttpRequest) -> HttpResponse:
    if match := listing.next_match(request.user.pk or 0, after=request.GET.get("after", "")):
        return private(redirect(match))
    messages.info(request, _("It is not your turn in any other match."))
    return private(redirect("lobby:home"))


@require_safe
def game_page(request: HttpRequest, slug: str) -> HttpResponse:
    challenge = request.GET.get("challenge", "").strip()
    return _game_page(request, TableForm(game_or_404(slug), request.user, challenge=challenge))


@require_POST
def open_table(request: HttpRequest, slug: str) -> HttpResponse:
    if Switch.is_on(request.POST.get("one_device")):
        return _on_one_device(request, OneDeviceForm(game_or_404(slug), request.POST))
    form = TableForm(game_or_404(slug), request.user, request.POST)
    one_tap = any(map(request.POST.get, ("bot", "invite", "position")))
    as_guest = request.POST.get("nickname") or (one_tap and Policy.current().guests_allowed)
    if not request.user.is_authenticated and not as_guest:
        return redirect_to_login(reverse("lobby:game", args=[slug]))
    if not form.is_valid():
        return _game_page(request, form, HTTPStatus.UNPROCESSABLE_ENTITY)
    try:
        starting.require_play(form.game, request.user)
        host = request.user if request.user.is_authenticated else new_guest(request)
        game, terms = form.game, form.terms()
        if opponent := form.cleaned_data["opponent"]:
            return redirect(challenges.challenge(game, host, opponent, terms, form.side))
        return redirect(tables.open_table(game, host, terms, side=form.side))
    except Refusal as refusal:
        form.add_error(None, refusal.message)
        return _game_page(request, form, refusal.status)


def _on_one_device(request: HttpRequest, form: OneDeviceForm) -> HttpResponse:
    if not (request.user.is_authenticated or Policy.current().guests_allowed):
        return redirect_to_login(reverse("lobby:game", args=[form.game.slug]))
    status = HTTPStatus.UNPROCESSABLE_ENTITY
    if form.is_valid():
        try:
            starting.require_play(form.game, request.user)
            host = request.user if request.user.is_authenticated else new_guest(request)
            return redirect(one_device.start(form.game, host, form.terms()))
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            status = refusal.status
    return _game_page(request, TableForm(form.game, request.user), status, form)


def _game_page(
    request: HttpRequest,
    form: TableForm,
    status: int = 200,
    device_form: OneDeviceForm | None = None,
) -> HttpResponse:
    rows = listing.first_rows(listing.first_tables(form.game.slug), form.game.slug)
    context = {
        "game": form.game,
        "form": form,
        "analysis_url": analysis_url(form.game),
        "bot_form": BotForm(form.game),
        "device_form": device_form or OneDeviceForm(form.game),
        "tables": listing.rows_for(request.user.pk, rows),
    }
    return render(request, "lobby/game.html", context, status=status)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    if not request.user.is_authenticated and "nickname" in request.POST:
        match = get_object_or_404(Match, code=code)
        if not request.POST["nickname"]:
            return redirect(match)  # From the lobby's list: the table asks for one.
        try:
            tables.require_a_seat_for(match, request.user)
            new_guest(request)
        except Refusal as refusal:
            return present(request, match, refusal)
    return _take_a_seat(request, code)


@match_action
def _take_a_seat(request: HttpRequest, code: str) -> Scene:
    return tables.join(code, request.user)


@match_action
def add_bot(request: HttpRequest, code: str) -> Scene:
    form = BotForm(get_object_or_404(Match, code=code).game, request.POST)
    return tables.add_bot(code, request.user, require_valid(form)["bot"])


@match_action
def leave(request: HttpRequest, code: str) -> HttpResponse:
    tables.leave(code, request.user)
    return redirect("lobby:home")


@match_action
def decline(request: HttpRequest, code: str) -> HttpResponse:
    challenges.decline(code, request.user)
    return redirect("lobby:home")


@match_action
def rematch(request: HttpRequest, code: str) -> Scene:
    return rematches.ask(code, request.user)
