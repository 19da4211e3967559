from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from boardgames.accounts.models import User
from boardgames.matches.models import Match, Status

PAGE_SIZE = 25


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(User.objects.named(name))
    seats = player.seats.prefetch_related(Prefetch("match", Match.objects.with_players()))
    if player != request.user:
        seats = seats.filter(match__listed=True)
    finished = seats.exclude(ended_at=None).order_by("-ended_at")
    context = {
        "player": player,
        "in_play": seats.filter(ended_at=None, match__status=Status.PLAYING)[:PAGE_SIZE],
        "page": Paginator(finished, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "history/profile.html", context)
