"""What the club adds to the lobby and the leaderboards."""

from django.http import HttpRequest

from boardgames.accounts import membership
from boardgames.accounts.models import User
from boardgames.chat import reading
from boardgames.club import months, news
from boardgames.club.pages.room import ClubRoom
from boardgames.lobby.pages import panels as lobby
from boardgames.ratings import panels as ratings
from boardgames.web.paging import page_of
from boardgames.web.panels import Drawn

_NEWS_SHOWN = 2
_STANDINGS_A_PAGE = 20


@lobby.front.register
def _news(request: HttpRequest, _subject: None) -> Drawn | None:
    member = request.user
    if not membership.is_member(member):
        return None
    return "club/in_the_lobby.html", {
        "news": list(news.for_the_lobby(member)[:_NEWS_SHOWN]),
        "has_chat": reading.has_chat(ClubRoom(), member),
    }


@ratings.beside_the_ratings.register
def _this_month(request: HttpRequest, _subject: None) -> Drawn:
    month = months.this_month()
    standings = months.current_table()
    page = page_of(request, standings, _STANDINGS_A_PAGE, "month")
    players = User.objects.in_bulk([standing.user_id for standing in page])
    return "club/months.html", {
        "month": month.date(),
        "page": page,
        "rows": [(standing, players[standing.user_id]) for standing in page],
        "own": next((one for one in standings if one.user_id == request.user.pk), None),
        "count": len(standings),
        "is_member": membership.is_member(request.user),
        "winners": [(start.date(), *rest) for start, *rest in months.past_winners()],
    }
