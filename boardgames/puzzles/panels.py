"""The daily puzzle, in a member's lobby."""

from django.http import HttpRequest

from boardgames.accounts import membership
from boardgames.lobby.pages import panels
from boardgames.puzzles import choosing, streaks
from boardgames.puzzles.models import Attempt
from boardgames.web.panels import Drawn
from games.registry import get_game


@panels.front.register
def _daily_puzzle(request: HttpRequest, _subject: None) -> Drawn | None:
    if not (membership.is_member(request.user) and choosing.games_on_offer()):
        return None
    today = streaks.today()
    key, slug = choosing.of_the_day(today).values_list("pk", "slug").first() or (None, "")
    finished = bool(key) and (
        Attempt.objects.filter(puzzle=key, user=request.user.pk).exclude(finished_on=None).exists()
    )
    game = get_game(slug) if slug else choosing.daily_shelf(today).game
    return "puzzles/in_the_lobby.html", {"puzzle_game": game, "finished": finished}
