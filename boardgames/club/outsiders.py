"""What a members-only site shows to those who are not members. All else is closed to them."""

from collections.abc import Callable

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from boardgames.accounts.models import User
from boardgames.matches.models import Match
from boardgames.tournaments.models import State, Tournament

FOR_ANYONE = frozenset(
    {
        "lobby:home",
        "lobby:manifest",
        "learning:rules",
        "administration:conduct",
        "privacy:about",
        "notifications:unsubscribe",
        "notifications:service_worker",
        "operations:health",
        "operations:robots",
        # The ways in.
        "account_login",
        "account_signup",
        "account_inactive",
        "account_confirm_email",
        "account_reset_password",
        "account_reset_password_done",
        "account_reset_password_from_key",
        "account_reset_password_from_key_done",
        "mfa_authenticate",
        "accounts:come_back",
        "administration:invited",
        "operations:first_administrator",
    }
)


def events_of(guest: User) -> QuerySet[Tournament]:
    entries = guest.entrants.exclude(state=State.REMOVED)
    return Tournament.objects.filter(pk__in=entries.values("tournament"))


def is_in_event(guest: User, code: str) -> bool:
    return events_of(guest).filter(code=code).exists()


def is_at_table(guest: User, code: str) -> bool:
    """Seated or invited, or in the tournament to which the table belongs."""
    in_their_event = Q(tournament_table__round__tournament__in=events_of(guest))
    theirs = Q(seats__user=guest) | Q(invited=guest) | in_their_event
    return Match.objects.filter(theirs, code=code).exists()


def _has_met(guest: User, name: str) -> bool:
    tables, events = guest.seats.values("match"), events_of(guest)
    player = User.objects.named(name)
    ways = (
        Q(seats__match__in=tables),
        Q(entrants__tournament__in=events),
        Q(pk__in=events.values("organiser")),
        Q(pk__in=guest.blocks.values("blocked")),
    )
    return any(player.filter(way).exists() for way in ways)


def _part(request: HttpRequest, name: str) -> str:
    return str(request.resolver_match.kwargs[name]) if request.resolver_match else ""


def _own_page(guest: User, request: HttpRequest) -> bool:
    return True


def _own_table(guest: User, request: HttpRequest) -> bool:
    return is_at_table(guest, _part(request, "code"))


def _own_event(guest: User, request: HttpRequest) -> bool:
    return is_in_event(guest, _part(request, "code"))


def _someone_met(guest: User, request: HttpRequest) -> bool:
    return _has_met(guest, _part(request, "name"))


def _something_seen(guest: User, request: HttpRequest) -> bool:
    """A report on a message checks for itself that its reporter was shown that message."""
    code = request.GET.get("match", "")
    return "player" not in request.GET and (
        not code or (code.isalnum() and is_at_table(guest, code))
    )


_GUESTS_ROUTES = {
    _own_page: """
        account_logout accounts:home accounts:preferences accounts:log_out_everywhere
        lobby:blocks lobby:next matches:calls notifications:list notifications:bell
        notifications:push_on notifications:push_off notifications:push_topics
        moderation:standing moderation:appeal moderation:rename privacy:download privacy:delete
    """,
    _own_table: """
        matches:match matches:move matches:resign matches:cancel matches:give_time matches:record
        matches:reveal matches:earlier
        lobby:join lobby:leave lobby:decline lobby:rematch chat:chat chat:off chat:on
        bots:hint bots:take_back replays:match tournaments:of_match
        reviews:review reviews:mistakes reviews:moment
    """,
    _own_event: """
        tournaments:tournament tournaments:chat tournaments:calendar tournaments:json
        tournaments:csv tournaments:join tournaments:withdraw tournaments:report
    """,
    _someone_met: "lobby:block lobby:unblock",
    _something_seen: "moderation:report",
}
FOR_GUESTS: dict[str, Callable[[User, HttpRequest], bool]] = {
    route: allows for allows, routes in _GUESTS_ROUTES.items() for route in routes.split()
}
