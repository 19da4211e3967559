from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from boardgames.accounts import membership
from boardgames.ratings import leaderboard, panels
from boardgames.ratings.models import ACTIVE_FOR, PROVISIONAL_MATCHES, Rating
from boardgames.web.paging import page_of
from games.registry import all_games

LEADERS = 20


@require_safe
def leaderboards(request: HttpRequest) -> HttpResponse:
    ratings = Rating.objects.select_related("user")
    boards = [
        (game, page_of(request, ratings.leaders(game.slug), LEADERS, game.slug))
        for game in all_games()
    ]
    member = request.user if membership.is_member(request.user) else None
    context = {
        "tables": [
            (
                game,
                page,
                leaderboard.with_movement(page.rows),
                leaderboard.own_standing(member, game.slug) if member else "",
            )
            for game, page in boards
        ],
        "panels": panels.beside_the_ratings.draw(request, None),
        "movement_days": leaderboard.MOVEMENT_DAYS,
        "matches": PROVISIONAL_MATCHES,
        "days": ACTIVE_FOR.days,
    }
    return render(request, "ratings/leaderboards.html", context)
