"""Only a player sees their insights: they hold private matches, and would brief an opponent."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from boardgames.accounts.models import Policy, User
from boardgames.insights import catching_up, results, rounds, window
from boardgames.insights.chart import Chart
from boardgames.insights.rates import FEWEST
from boardgames.insights.trend import Trend
from boardgames.matches.outcome import Result
from boardgames.web.panels import Drawn
from boardgames.web.responses import game_or_404
from games.registry import Game, all_games


@require_safe
@login_required
def insights(request: HttpRequest, slug: str) -> HttpResponse:
    game = game_or_404(slug)
    assert isinstance(request.user, User)
    matches = _look(request.user, game)
    off = Policy.current().games_off
    if slug in off and not matches:
        return redirect(request.user)
    summaries = [one.summary for one in matches if one.summary]
    context = {
        **_overview(game, matches),
        "games": [one for one in all_games() if one == game or one.slug not in off],
        "fewest": FEWEST,
        "window_is_full": len(matches) == window.LATEST,
        "has_lost": any(one.result == Result.LOSS for one in matches),
        "reviewed": len(summaries),
        "hindsight": any(one.hindsight for one in summaries),
        "rounds": rounds.kept_and_stolen(summaries),
        "thirds": rounds.mistakes_by_third(summaries),
        "opening": results.by_opening(matches),
        "paces": results.by_pace(matches),
        "opponents": results.by_opponent(matches),
    }
    return render(request, "insights/page.html", context)


def panel(request: HttpRequest, player: User) -> Drawn | None:
    if player != request.user:
        return None
    rows = [_overview(game, matches) for game in all_games() if (matches := _look(player, game))]
    return ("insights/panel.html", {"rows": rows}) if rows else None


def _look(player: User, game: Game) -> list[window.Played]:
    matches = window.latest(player.pk, game)
    if any(one.waits for one in matches):
        catching_up.ask(player.pk, game)
    return matches


def _overview(game: Game, matches: list[window.Played]) -> dict[str, object]:
    trend = Trend.of(matches)
    return {
        "game": game,
        "played": len(matches),
        "waiting": sum(one.waits for one in matches),
        "trend": trend,
        "chart": Chart(trend.points) if trend.points else None,
    }
