from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from boardgames.tournaments import organising, overview
from boardgames.tournaments.models import Tournament
from boardgames.web.paging import page_of
from boardgames.web.refusals import Refusal
from boardgames.web.responses import private


def listing(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Tournament.objects.filter(listed=True).order_by("-pk"), 50)
    context = {"page": page, "may_organise": organising.may_organise(request.user)}
    return private(render(request, "tournaments/list.html", context))


@require_safe
def tournament_page(request: HttpRequest, code: str) -> HttpResponse:
    return present(request, get_object_or_404(Tournament, code=code))


def present(
    request: HttpRequest, tournament: Tournament, refusal: Refusal | None = None
) -> HttpResponse:
    """The tournament as it stands, with the reason if something was refused."""
    event = overview.of(tournament)
    context = {
        "tournament": tournament,
        "event": event,
        "me": event.player_of(request.user.pk),
        "runs_it": tournament.is_run_by(request.user),
        "refusal": refusal,
    }
    status = refusal.status if refusal else 200
    return private(render(request, "tournaments/tournament.html", context, status=status))
