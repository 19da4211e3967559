from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from boardgames.ratings.models import ACTIVE_FOR, PROVISIONAL_MATCHES, Rating
from boardgames.web.paging import page_of
from games.registry import all_games

LEADERS = 20


@require_safe
def leaderboards(request: HttpRequest) -> HttpResponse:
    ratings = Rating.objects.select_related("user")
    context = {
        "boards": [
            (game, page_of(request, ratings.leaders(game.slug), LEADERS, game.slug))
            for game in all_games()
        ],
        "matches": PROVISIONAL_MATCHES,
        "days": ACTIVE_FOR.days,
    }
    return render(request, "ratings/leaderboards.html", context)
