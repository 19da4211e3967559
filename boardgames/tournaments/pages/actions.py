"""The views that change a tournament. Each redirects to its page, or shows that with a refusal."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from boardgames.lobby.pages.forms import require_valid
from boardgames.lobby.pages.newcomers import new_guest
from boardgames.matches.models import Visitor
from boardgames.schedule import jobs
from boardgames.tournaments import changing, ending, entering, organising, results, rounds, seating
from boardgames.tournaments.models import Tournament
from boardgames.tournaments.pages import action_forms, views
from boardgames.tournaments.pages.terms import FIELD_OF, TermsForm
from boardgames.web.refusals import NotAllowed, Refusal
from boardgames.web.responses import from_a_page, private

_Change = Callable[[HttpRequest, Tournament], Tournament | None]
_View = Callable[[HttpRequest, str], HttpResponse]


def _action(limit: str) -> Callable[[_Change], _View]:
    def decorate(change: _Change) -> _View:
        @require_POST
        @wraps(change)
        def view(request: HttpRequest, code: str) -> HttpResponse:
            tournament = get_object_or_404(Tournament, code=code)
            if not request.user.is_authenticated and "nickname" not in request.POST:
                return redirect_to_login(tournament.get_absolute_url())
            try:
                changing.count(limit, request.user)
                if limit == "organising":
                    _require_organiser(request, tournament)
                onward = change(request, tournament)
            except Refusal as refusal:
                return views.present(request, Tournament.objects.get(code=code), refusal)
            _advance(code, pair=limit == "organising")
            if onward is None and from_a_page(request):
                return views.present(request, Tournament.objects.get(code=code))
            return redirect(onward or tournament)

        return view

    return decorate


_by_anyone, _by_the_organiser = _action("entering"), _action("organising")


def _require_organiser(request: HttpRequest, tournament: Tournament) -> None:
    """The actions check too. This comes before a form's errors, which would mislead."""
    if not tournament.is_run_by(request.user):
        raise NotAllowed(_("Only the organiser can do that."), code="not_organiser")


def _advance(code: str, *, pair: bool = True) -> None:
    """So that the page shows what followed. The job would do it a moment later."""
    with jobs.isolated(f"Advancing the tournament {code}"):
        rounds.advance(code, pair=pair)


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    return _create(request) if request.method == "POST" else views.listing(request)


@require_safe
def new(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("tournaments:new"))
    try:
        organising.require_organiser(request.user)
    except Refusal as refusal:
        return _terms_page(request, None, refusal)
    return _terms_page(request, TermsForm())


def _create(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("tournaments:new"))
    form = TermsForm(request.POST)
    try:
        organising.require_organiser(request.user)
        if not form.is_valid():
            return _terms_page(request, form)
        changing.count("tournaments", request.user)
        return redirect(organising.create(request.user, form.terms()))
    except organising.BadTerm as refusal:
        form.add_error(FIELD_OF[refusal.term], refusal.message)
        return _terms_page(request, form)
    except Refusal as refusal:
        return _terms_page(
            request, form if organising.may_organise(request.user) else None, refusal
        )


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, code: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, code=code)
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("tournaments:edit", args=[code]))
    form = TermsForm(request.POST if request.method == "POST" else None, tournament)
    try:
        _require_organiser(request, tournament)
        changing.require_not_cancelled(tournament)
        if not form.is_valid():
            return _terms_page(request, form)
        changing.count("organising", request.user)
        organising.edit(code, request.user, form.terms())
    except organising.BadTerm as refusal:
        form.add_error(FIELD_OF[refusal.term], refusal.message)
        return _terms_page(request, form)
    except Refusal as refusal:
        return views.present(request, Tournament.objects.get(code=code), refusal)
    _advance(code)
    return redirect(tournament)


def _terms_page(
    request: HttpRequest, form: TermsForm | None, refusal: Refusal | None = None
) -> HttpResponse:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form is not None and form.errors else HTTPStatus.OK
    context = {"form": form, "refusal": refusal}
    return private(
        render(
            request, "tournaments/terms.html", context, status=refusal.status if refusal else status
        )
    )


@_by_anyone
def join(request: HttpRequest, tournament: Tournament) -> Tournament:
    """A visitor sends a `nickname`. The page is loaded anew, for its login and its chat."""
    if not request.user.is_authenticated and "bot" not in request.POST:
        entering.require_entry(tournament, request.user)
        new_guest(request)
    entering.join(tournament.code, _spoken_for(request))
    return tournament


def _spoken_for(request: HttpRequest) -> Visitor:
    """The visitor, or the one of their bots that the field `bot` names."""
    if "bot" in request.POST:
        return entering.own_bot(request.user, request.POST["bot"])
    return request.user


@_by_anyone
def withdraw(request: HttpRequest, tournament: Tournament) -> None:
    entering.withdraw(tournament.code, _spoken_for(request))


@_by_anyone
def report(request: HttpRequest, tournament: Tournament) -> None:
    """A player enters their real board's result. Another confirms it by sending the same."""
    sent = require_valid(action_forms.ResultForm(request.POST))
    where = sent["round"], sent["table"]
    results.report(tournament.code, request.user, *where, sent["places"], sent["table_id"])


@_by_anyone
def cancel(request: HttpRequest, tournament: Tournament) -> None:
    ending.cancel(tournament.code, request.user)


@_by_the_organiser
def start(request: HttpRequest, tournament: Tournament) -> None:
    sent = require_valid(action_forms.StartForm(request.POST))
    rounds.start(tournament.code, request.user, sent["round"])


@_by_the_organiser
def preview(request: HttpRequest, tournament: Tournament) -> None:
    rounds.preview(tournament.code, request.user)


@_by_the_organiser
def end(request: HttpRequest, tournament: Tournament) -> None:
    ending.end_early(tournament.code, request.user)


@_by_the_organiser
def again(request: HttpRequest, tournament: Tournament) -> Tournament:
    changing.count("tournaments", request.user)
    return organising.run_again(tournament.code, request.user)


@_by_the_organiser
def enter_by_name(request: HttpRequest, tournament: Tournament) -> None:
    sent = require_valid(action_forms.NameForm(request.POST))
    entering.enter_by_name(tournament.code, request.user, sent["name"])


@_by_the_organiser
def invite(request: HttpRequest, tournament: Tournament) -> None:
    sent = require_valid(action_forms.InviteForm(request.POST))
    changing.count("tournament_invitations", request.user)
    entering.invite(tournament.code, request.user, sent["player"])


@_by_the_organiser
def remove(request: HttpRequest, tournament: Tournament) -> None:
    sent = require_valid(action_forms.RemoveForm(request.POST))
    entering.remove(tournament.code, request.user, sent["entrant"])


@_by_the_organiser
def swap(request: HttpRequest, tournament: Tournament) -> None:
    sent = require_valid(action_forms.SwapForm(request.POST))
    seating.swap(tournament.code, request.user, sent["one"], sent["other"], sent["round"])


@_by_the_organiser
def board(request: HttpRequest, tournament: Tournament) -> None:
    sent = require_valid(action_forms.BoardForm(request.POST))
    where, real = (sent["round"], sent["table"]), sent["real"] == "on"
    seating.set_real_board(tournament.code, request.user, *where, real, sent["table_id"])


@_by_the_organiser
def result(request: HttpRequest, tournament: Tournament) -> None:
    sent = require_valid(action_forms.ResultForm(request.POST))
    where = sent["round"], sent["table"]
    results.settle(tournament.code, request.user, *where, sent["places"], sent["table_id"])
