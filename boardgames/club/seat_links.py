"""A member's link to a table or a tournament lets an outsider take a seat, before they see it."""

from abc import ABC, abstractmethod
from contextlib import suppress
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.urls import Resolver404, resolve, reverse

from boardgames.accounts import membership
from boardgames.accounts.models import Policy
from boardgames.lobby import tables
from boardgames.matches.models import Match, Visitor
from boardgames.tournaments import entering
from boardgames.tournaments.models import Tournament
from boardgames.web.refusals import Refusal


class SeatLink(ABC):
    page_route: str
    join_route: str

    def __init__(self, code: str) -> None:
        self.code = code
        self.page_url = reverse(self.page_route, args=[code])
        self.join_url = reverse(self.join_route, args=[code])

    def is_open_to(self, visitor: Visitor) -> bool:
        with suppress(Refusal):
            return (visitor.is_authenticated or Policy.current().guests_allowed) and self._has_room(
                visitor
            )
        return False

    @abstractmethod
    def _has_room(self, visitor: Visitor) -> bool: ...

    @abstractmethod
    def take_seat(self, guest: Visitor) -> None: ...


class TableLink(SeatLink):
    page_route, join_route = "matches:match", "lobby:join"

    def _has_room(self, visitor: Visitor) -> bool:
        match = Match.objects.filter(code=self.code).first()
        if not (match and match.host and membership.is_member(match.host)):
            return False
        tables.require_a_seat_for(match, visitor)
        return True

    def take_seat(self, guest: Visitor) -> None:
        tables.join(self.code, guest)


class TournamentLink(SeatLink):
    page_route, join_route = "tournaments:tournament", "tournaments:join"

    def _has_room(self, visitor: Visitor) -> bool:
        if tournament := Tournament.objects.filter(code=self.code).first():
            entering.require_entry(tournament, visitor)
        return tournament is not None

    def take_seat(self, guest: Visitor) -> None:
        entering.join(self.code, guest)


_BY_PAGE = {kind.page_route: kind for kind in (TableLink, TournamentLink)}
_BY_JOIN = {kind.join_route: kind for kind in (TableLink, TournamentLink)}


def to_page(address: str) -> SeatLink | None:
    try:
        route = resolve(urlsplit(address).path)
    except Resolver404:
        return None
    kind = _BY_PAGE.get(route.view_name)
    return kind(route.kwargs["code"]) if kind else None


def joined_by(request: HttpRequest) -> SeatLink | None:
    route = request.resolver_match
    if route and request.method == "POST" and (kind := _BY_JOIN.get(route.view_name)):
        return kind(route.kwargs["code"])
    return None
