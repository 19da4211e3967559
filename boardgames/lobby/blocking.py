"""Blocking a player, which also ends whatever still joins the two. A match in play goes on."""

from contextlib import suppress
from itertools import product
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from boardgames.accounts.models import Block, User
from boardgames.lobby import following, tables
from boardgames.matches.changing import locked
from boardgames.matches.models import Closure, Match, Status
from boardgames.notifications.match_kinds import UNSEATED
from boardgames.notifications.models import Notification
from boardgames.notifications.notifying import notify
from boardgames.realtime import broadcast
from boardgames.web.refusals import Invalid, Refusal, TooMany
from boardgames.web.transactions import action

MAX_BLOCKED = 500


@action
def block(blocker: User, player: User) -> None:
    if player == blocker:
        raise Invalid(_("You cannot block yourself."), code="yourself")
    if player.owner_id == blocker.pk:
        raise Invalid(_("You cannot block your own bot."), code="yourself")
    if blocker.blocks.exclude(blocked=player).count() >= MAX_BLOCKED:
        refusal = _("You have already blocked %(limit)s players. Unblock one first.")
        raise TooMany(refusal % {"limit": MAX_BLOCKED}, code="too_many_blocks")
    Block.objects.get_or_create(blocker=blocker, blocked=player)
    _part(blocker, player)


def unblock(blocker: User, player: User) -> None:
    if blocker.blocks.filter(blocked=player).delete()[0]:
        broadcast.after_commit(tables.TOPIC, "tables")


def _part(blocker: User, player: User) -> None:
    for one, other in product([blocker, *blocker.bots.all()], [player, *player.bots.all()]):
        _part_two(one, other)
    broadcast.after_commit(tables.TOPIC, "tables")


def _part_two(blocker: User, player: User) -> None:
    following.unfollow(blocker, player)
    following.unfollow(player, blocker)
    Notification.objects.filter(user=blocker, sender=player).delete()
    shared = Match.objects.filter(code__in=_waiting_at(blocker) & _waiting_at(player))
    for code in shared.order_by("pk").values_list("code", flat=True):
        with suppress(Refusal), locked(code) as match:  # One of them may have just left.
            if match.status != Status.WAITING:
                continue
            if match.invited.exists():
                tables.cancel(match, Closure.PLAYER_GONE, knowing=_spared(match, blocker, player))
            elif match.host_id == blocker.pk:
                tables.leave(code, player)
                notify(player.pk, UNSEATED, key=code, match=match)
            else:
                tables.leave(code, blocker)


def _spared(match: Match, blocker: User, player: User) -> list[int]:
    """The blocked player hears only that a table at which they sat has closed."""
    return [blocker.pk] if match.seat_of(player) else [blocker.pk, player.pk]


def _waiting_at(player: User) -> set[str]:
    theirs = Match.objects.filter(Q(seats__user=player) | Q(invited=player), status=Status.WAITING)
    return set(theirs.values_list("code", flat=True))


def hand_over_blocks(guest: User, account: User, **kwargs: Any) -> None:
    """Both ways, so that logging in sheds no block."""
    room = max(0, MAX_BLOCKED - account.blocks.count())
    made = guest.blocks.exclude(blocked=account)[:room]
    met = Block.objects.filter(blocked=guest).exclude(blocker=account)
    rows = [
        *(Block(blocker=account, blocked=row.blocked, created_at=row.created_at) for row in made),
        *(Block(blocker=row.blocker, blocked=account, created_at=row.created_at) for row in met),
    ]
    Block.objects.bulk_create(rows, ignore_conflicts=True)
    for row in rows:
        action(_part)(row.blocker, row.blocked)
