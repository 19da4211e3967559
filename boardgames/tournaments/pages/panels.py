"""What tournaments add to other apps' pages: the lobby, a profile, a match and history."""

from typing import Any

from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from boardgames.accounts.models import User
from boardgames.history import panels as history
from boardgames.history import search
from boardgames.lobby.pages import panels as lobby
from boardgames.matches.models import CODE_LENGTH, Visitor
from boardgames.tournaments.models import UNFINISHED, Entrant, Status, Table, Tournament
from boardgames.tournaments.pages import listing
from boardgames.web import compiled
from boardgames.web.paging import page_of
from boardgames.web.panels import Drawn

_IN_THE_LOBBY = 4
_ON_A_PROFILE = 5
_IN_THE_FILTER = 50


@lobby.front.register
def _coming(request: HttpRequest, _subject: None) -> Drawn | None:
    if not _any_unfinished():
        return None  # Asked first, as the list is a long query.
    rows = list(listing.unfinished(request.user)[:_IN_THE_LOBBY])
    return ("tournaments/coming.html", {"rows": rows}) if rows else None


@compiled.query
def _any_unfinished() -> QuerySet[Tournament, tuple[int]]:
    return Tournament.objects.filter(status__in=UNFINISHED).order_by().values_list("pk")[:1]


@history.profile.register
def _places(request: HttpRequest, player: User) -> Drawn | None:
    shown = listing.visible_to(request.user).filter(status=Status.OVER)
    entries = Entrant.objects.filter(user=player, place__isnull=False, tournament__in=shown)
    entries = entries.annotate(size=Count("tournament__entrants__place"))
    latest = entries.select_related("tournament").order_by("-tournament__ended_at", "-pk")
    page = page_of(request, latest, _ON_A_PROFILE, "tournaments")
    return ("tournaments/places.html", {"page": page, "player": player}) if page.rows else None


def _played_in(player: User, visitor: Visitor, asked: str) -> list[tuple[str, str]]:
    """Whoever has a tournament's code may ask for it, even if it is by link only."""
    entered = Entrant.objects.filter(user=player, seed__isnull=False).values("tournament")
    latest = listing.visible_to(visitor).filter(pk__in=entered).order_by("-started_at", "-pk")
    choices = dict(latest.values_list("code", "name")[:_IN_THE_FILTER])
    if len(asked) == CODE_LENGTH and asked.isalnum():
        choices.update(Tournament.objects.filter(code=asked).values_list("code", "name"))
    return list(choices.items())


def _matches_of(code: str) -> QuerySet[Any]:
    return Table.objects.filter(round__tournament__code=code).values("match")


search.FILTERS["tournament"] = search.Filter(
    _("Tournament"), _played_in, _matches_of, _("There is no such tournament.")
)
