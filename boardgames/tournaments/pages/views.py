"""The views that show a tournament. For htmx, a page answers with just its parts."""

import time
from functools import lru_cache
from http import HTTPStatus
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from boardgames.chat import panel as chat_panel
from boardgames.chat import views as chat_views
from boardgames.matches.models import Match
from boardgames.matches.scene import Scene
from boardgames.tournaments import bots, organising, overview
from boardgames.tournaments.models import Format, State, Status, Tournament
from boardgames.tournaments.overview import Overview, RoundView
from boardgames.tournaments.pages import (
    advice,
    calendar_file,
    charts,
    desk,
    own_bots,
    small_boards,
    wording,
)
from boardgames.tournaments.pages import listing as lists
from boardgames.tournaments.pages.room import TournamentRoom
from boardgames.web.paging import page_of
from boardgames.web.refusals import Refusal
from boardgames.web.responses import by_htmx, private
from games.registry import all_games

_IN_A_LIST = 20
_TABLES_A_PAGE = 32
_PLAYERS_A_PAGE = 32
_SHORT_BRACKET = 16
"""Tables in its first round. A longer one would bury the standings and the chat."""
_BRACKET_ON_SCREEN = 4
"""From the quarter-finals on, it fits below the tables."""
_SHARED_SECONDS = 10
"""A new name does not raise a revision."""
_VIEW = ("round", "during", "tables", "standings")
"""What a visitor has chosen to look at, in the page's address."""


def listing(request: HttpRequest) -> HttpResponse:
    visitor = request.user
    context = {
        "running": page_of(request, lists.unfinished(visitor, Status.PLAYING), _IN_A_LIST, "now"),
        "coming": page_of(request, lists.unfinished(visitor, Status.OPEN), _IN_A_LIST, "coming"),
        "over": page_of(request, lists.over(visitor), _IN_A_LIST, "over"),
        "may_organise": organising.may_organise(visitor),
    }
    return private(render(request, "tournaments/list.html", context))


@require_safe
def tournament_page(request: HttpRequest, code: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, code=code)
    if by_htmx(request) and request.GET.get("revision") == str(tournament.revision):
        return private(HttpResponse(status=HTTPStatus.NO_CONTENT))
    return present(request, tournament)


def present(
    request: HttpRequest, tournament: Tournament, refusal: Refusal | None = None
) -> HttpResponse:
    """The tournament as it stands, with the reason if something was refused."""
    if by_htmx(request) and request.method == "GET":
        age = time.monotonic() // _SHARED_SECONDS
        event = _shared_overview(tournament, tournament.code, tournament.revision, age)
    else:
        event = overview.of(tournament)
    me = event.player_of(request.user.pk)
    rounds, current = _rounds(event), _current_round(event)
    shown = _chosen_round(request, event) or current
    chosen = {name: request.GET[name][:4] for name in _VIEW if name in request.GET}
    request.GET = QueryDict(urlencode(chosen))  # The lists' links hold no revision.
    standings = page_of(request, list(event.standings), _PLAYERS_A_PAGE, "standings")
    own = next((row for row in event.standings if row.player == me), None)
    runs_it = tournament.is_run_by(request.user)
    context = {
        **_for_any_page(event),
        **(desk.context(event) if runs_it else {}),
        "me": me,
        "runs_it": runs_it,
        "advice": advice.for_visitor(event, request.user),
        "own_bots": own_bots.of(event, request.user),
        "refusal": refusal,
        "crowd": 0 if runs_it else len(event.standings),
        "query": f"?{urlencode(chosen)}" if chosen else "",
        "options": wording.options(tournament),
        "rounds": rounds,
        "current": current,
        "round": shown,
        "tables": page_of(request, list(shown.tables if shown else ()), _TABLES_A_PAGE, "tables"),
        "standings": standings,
        "own_standing": None if own in standings.rows else own,
        "invited": [one for one in event.players if one.state == State.INVITED],
    }
    if tournament.format == Format.KNOCKOUT:
        context["bracket"] = bracket = charts.bracket(event)
        context["bracket_leads"] = bool(bracket) and len(bracket[0]) <= _SHORT_BRACKET
    elif any(table.verdict for one in event.rounds for table in one.tables):
        context["cross_table"] = charts.cross_table(event, standings.rows)
    status = refusal.status if refusal else HTTPStatus.OK
    if by_htmx(request):
        return private(render(request, "tournaments/parts.html", context, status=status))
    if chat := chat_panel.chat(request, TournamentRoom(tournament)):
        context["chat"] = render_to_string(*chat, request)
    return private(render(request, "tournaments/tournament.html", context, status=status))


@lru_cache(4)
def _shared_overview(tournament: Tournament, *key: object) -> Overview:
    """Every open page asks after each change, and with 256 players this is half of the work."""
    return overview.of(tournament)


def _for_any_page(event: Overview) -> dict[str, object]:
    tournament = event.tournament
    stage, awaited = wording.progress(event)
    at = None if tournament.is_finished else tournament.next_round_at
    return {
        "tournament": tournament,
        "event": event,
        "stage": stage,
        "awaited": awaited,
        "next_in": f"{(at - timezone.now()).total_seconds():.1f}" if at else "",
        "podium": charts.podium(event) if tournament.status == Status.OVER else [],
        "bots_wait": bots.wait_for_the_api(tournament),
        "most_bots": bots.MAX_OF_AN_OWNER,
        "takes_entries": not tournament.is_finished
        and (tournament.status == Status.OPEN or tournament.format != Format.KNOCKOUT),
    }


def _rounds(event: Overview) -> list[RoundView]:
    return [*event.rounds, *filter(None, [event.draft])]


def _chosen_round(request: HttpRequest, event: Overview) -> RoundView | None:
    """A look at an earlier round lasts until the next starts."""
    if request.GET.get("during") not in (None, str(len(event.rounds))):
        return None
    return next(
        (one for one in _rounds(event) if str(one.number) == request.GET.get("round")), None
    )


def _current_round(event: Overview) -> RoundView | None:
    unfinished = (one for one in event.rounds if not all(table.verdict for table in one.tables))
    return next(unfinished, None) or next(reversed(_rounds(event)), None)


@require_safe
def screen(request: HttpRequest, code: str) -> HttpResponse:
    """The same for everyone: whoever is logged in at the projector, it shows no hand."""
    event = overview.of(get_object_or_404(Tournament, code=code))
    current = _current_round(event)
    going = [t for one in event.rounds for t in one.tables if t.started and not t.verdict]
    online = [] if event.tournament.is_finished else [table for table in going if table.match]
    shown = {table.match: table for table in online[: small_boards.MOST]}
    matches = Match.objects.with_players().in_bulk(shown, field_name="code")
    context = {
        **_for_any_page(event),
        "round": current,
        "tables": going if event.tournament.is_league and going else current and current.tables,
        "boards": [(shown[key], small_boards.draw(Scene.of(matches[key]))) for key in shown],
        "last_round": advice.is_last_round(event),
        "all_games": all_games(),  # The terms may yet change.
    }
    if event.tournament.format == Format.KNOCKOUT and current and not shown:
        whole = charts.bracket(event)
        end = [column for column in whole if len(column) <= _BRACKET_ON_SCREEN]
        if len(current.tables) + len(current.byes) <= _BRACKET_ON_SCREEN:
            context |= {"bracket": end, "skipped": len(whole) - len(end)}
    template = "screen_parts" if by_htmx(request) else "screen"
    return private(render(request, f"tournaments/{template}.html", context))


@require_http_methods(["GET", "HEAD", "POST"])
def chat(request: HttpRequest, code: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, code=code)
    room = TournamentRoom(tournament)
    return chat_views.in_room(request, room, lambda refusal: present(request, tournament, refusal))


@require_safe
def calendar(request: HttpRequest, code: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, code=code)
    if tournament.starts_at is None:
        raise Http404
    url = request.build_absolute_uri(tournament.get_absolute_url())
    written = calendar_file.write(tournament, url, wording.terms(tournament))
    headers = {"Content-Disposition": f'attachment; filename="tournament-{code}.ics"'}
    kind = "text/calendar; charset=utf-8"
    return private(HttpResponse(written, content_type=kind, headers=headers))


@require_safe
def of_match(request: HttpRequest, code: str) -> HttpResponse:
    """A board is drawn with no query, so it links here."""
    return redirect(get_object_or_404(Tournament, rounds__tables__match__code=code))
