"""Challenging a named player, and declining a challenge or a rematch."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.lobby import tables
from boardgames.lobby.models import Decline
from boardgames.matches.changing import locked
from boardgames.matches.models import Closure, Match, Status, Visitor
from boardgames.matches.scene import Scene
from boardgames.matches.starting import Terms
from boardgames.notifications.match_kinds import DECLINED
from boardgames.notifications.notifying import notify
from boardgames.web.limits import made_within
from boardgames.web.refusals import NotAllowed, Outdated, TooMany
from boardgames.web.transactions import action, retrying
from games.registry import Game

MAX_AN_HOUR = 5
"""To one player, of those that were not accepted. A person and their bots count as one."""
_AN_HOUR = timedelta(hours=1)


@action
def challenge(game: Game, host: User, opponent: User, terms: Terms, side: int = 0) -> Match:
    User.objects.locked([host.pk, opponent.pk])
    person = host.owner_id or host.pk
    theirs = Q(host=person) | Q(host__owner=person)
    sent = opponent.invitations.filter(theirs, made_within(_AN_HOUR), started_at=None)
    if sent.count() >= MAX_AN_HOUR:
        refusal = _("You have challenged %(name)s %(limit)s times within an hour. Try again later.")
        raise TooMany(
            refusal % {"name": opponent, "limit": MAX_AN_HOUR}, code="too_many_challenges"
        )
    return tables.open_table(game, host, terms, invited=[opponent], side=side)


@action
def put_down_to_owner(player: User) -> None:
    """Before a bot is deleted, which would take its challenges out of its owner's count."""
    if player.owner_id:
        sent = Match.objects.filter(
            made_within(_AN_HOUR), host=player, invited__isnull=False, status=Status.CANCELLED
        )
        Match.objects.lock(keys := list(sent.values_list("pk", flat=True)))
        # Any other reason would be shown with the owner's name.
        Match.objects.filter(pk__in=keys).update(host=player.owner_id, closure=Closure.PLAYER_GONE)


@retrying
def decline(code: str, player: Visitor) -> Scene:
    with locked(code) as match:
        if not isinstance(player, User) or not match.invited.contains(player):
            raise NotAllowed(_("You are not invited to this table."), code="not_invited")
        if match.status == Status.CANCELLED:
            return Scene.of(match)
        if match.started_at:
            raise Outdated(_("The match has already started."), code="already_started")
        Decline.objects.create(match=match, player=player, host_id=match.host_id)
        notify(match.host_id, DECLINED, key=match.code, match=match, sender_id=player.pk)
        return tables.cancel(match, Closure.DECLINED, knowing=[match.host_id, player.pk])


def cancel_what_cannot_fill(account: User, **kwargs: Any) -> None:
    """A table that was kept for both a guest and their own account. Its seats are merged by now."""
    for code in account.invitations.filter(status=Status.WAITING).values_list("code", flat=True):
        with locked(code) as match:
            coming = match.invited.exclude(seats__match=match).count()
            if match.status == Status.WAITING and len(match.seated) + coming < match.seat_count:
                tables.cancel(match, Closure.PLAYER_GONE, knowing=[account.pk])
