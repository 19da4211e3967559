"""What crawlers are asked to leave alone: all that starts work, has no end, or is someone's own."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.registry import all_games

# Plain prefixes, since not every crawler reads wildcards.
_DISALLOWED = (
    "/accounts/",
    "/admin/",
    "/administration/",
    "/api/",
    "/blocks/",
    "/bots/",
    "/calls/",
    "/chat/",
    "/invitation/",
    "/matches/",
    "/moderation/",
    "/news/",
    "/next/",
    "/notifications/",
    "/online/",
    "/pairing/",
    "/players/",
    "/privacy/delete/",
    "/privacy/download/",
    "/puzzles/",
    "/recent/",
    "/replays/",
    "/report/",
    "/setup/",
    "/standing/",
    "/tables/",
    "/tournaments/",
)
_OF_A_GAME = ("analysis", "editor", "insights")


@require_safe
@cache_control(max_age=24 * 60 * 60)
def robots(request: HttpRequest) -> HttpResponse:
    of_games = [f"/games/{game.slug}/{page}/" for game in all_games() for page in _OF_A_GAME]
    rules = "".join(f"Disallow: {prefix}\n" for prefix in (*_DISALLOWED, *of_games))
    return HttpResponse(f"User-agent: *\n{rules}", "text/plain; charset=utf-8")
