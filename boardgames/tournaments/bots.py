"""Who fits a tournament's term `bots`, and what a bot account needs there in place of a page.

A bot plays only online, so no table of its may need a real board.
"""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from boardgames.accounts.models import Policy, User
from boardgames.matches import presence
from boardgames.matches.models import Visitor
from boardgames.tournaments.models import Bots, Entrant, State, Status, Tournament
from boardgames.web.refusals import NotAllowed, Outdated

MAX_OF_AN_OWNER = 2
"""In a tournament in which people play."""


def require_fit(tournament: Tournament, visitor: Visitor | None) -> None:
    """None stands for someone with no device, whom the organiser enters by name."""
    if isinstance(visitor, User) and visitor.is_bot:
        if not tournament.admits_bots:
            raise NotAllowed(_("This tournament does not admit bots."), code="bots_not_admitted")
    elif tournament.bots == Bots.ONLY:
        raise NotAllowed(_("This tournament is for bots alone."), code="bots_only")
    elif visitor is None and tournament.admits_bots:
        refusal = _("Bots cannot play on a real board, so everyone here needs a device.")
        raise NotAllowed(refusal, code="device_needed")


def require_room(tournament: Tournament, bot: User, entrants: Iterable[Entrant]) -> None:
    """One that has played still counts once it has left, as it keeps its line and its tables."""
    if tournament.bots != Bots.ADMITTED:
        return
    siblings = [one for one in entrants if one.owner_id == bot.owner_id and one.user_id != bot.pk]
    if sum(one.is_ranked for one in siblings) >= MAX_OF_AN_OWNER:
        refusal = _("Where people play, one person can enter at most %(limit)s bots.")
        raise Outdated(refusal % {"limit": MAX_OF_AN_OWNER}, code="too_many_bots")


def require_the_api() -> None:
    if not Policy.current().api_allowed:
        raise NotAllowed(_("Programs are switched off on this site."), code="api_off")


def misfits(tournament: Tournament, entrants: Iterable[Entrant]) -> list[Entrant]:
    """Those who are entered or invited, and could not be now. An owner's first bots stay."""
    kept: list[Entrant] = []
    found = []
    for entrant in sorted(entrants, key=lambda one: one.pk):
        if entrant.state not in (State.PRESENT, State.INVITED):
            continue
        try:
            require_fit(tournament, entrant.user)
            if entrant.user and entrant.is_bot and entrant.is_present:
                require_room(tournament, entrant.user, kept)
                kept.append(entrant)
        except (NotAllowed, Outdated):
            found.append(entrant)
    return found


def wait_for_the_api(tournament: Tournament) -> bool:
    """Whether bots' tables wait while it is off. People at a live event would wait with them."""
    return tournament.bots == Bots.ONLY or bool(tournament.pace.days)


def switched_off(seated: Iterable[Entrant]) -> list[Entrant]:
    """Those of them that cannot play, because the API is off."""
    found = [entrant for entrant in seated if entrant.is_bot]
    return found if found and not Policy.current().api_allowed else []


def offline(seated: Iterable[Entrant]) -> list[Entrant]:
    return [one for one in seated if one.user and presence.is_offline_bot(one.user)]


def back_online() -> QuerySet[Entrant]:
    """Those that sit out only because they were offline, and no longer are."""
    if not Policy.current().api_allowed:
        return Entrant.objects.none()
    return Entrant.objects.filter(
        state=State.ABSENT,
        was_offline=True,
        tournament__status=Status.PLAYING,
        user__in=presence.since().values("user"),
    )
