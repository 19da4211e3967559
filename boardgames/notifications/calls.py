"""Puts the notices that cannot wait for a look at the bell in the call bar."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.matches import calls
from boardgames.matches.calls import Call, Urgency
from boardgames.matches.models import Match, Status
from boardgames.matches.pages.table_calls import FRESH, MOST
from boardgames.notifications import kinds
from boardgames.notifications.match_kinds import CHALLENGE
from boardgames.notifications.models import Notification, NotificationQuerySet
from boardgames.web import compiled


@calls.source
def _fresh_notices(player: User, here: str) -> Iterator[Call]:
    since = timezone.now() - FRESH
    if not _any_calling(player.pk, since):  # Asked first, as `still_true` is a long query.
        return
    fresh = _calling(player.pk, since)
    own = _own_match_at(here, player)
    if own and own.status == Status.PLAYING and own.pace.bank:
        return  # It would distract a player whose clock is running.
    if own and own.rematch_id:
        fresh = fresh.exclude(match=own.rematch_id, kind=CHALLENGE.code)  # The board offers it.
    for notice in fresh.still_true().select_related("match__host", "sender").order_by("-pk")[:MOST]:
        if words := kinds.registry[notice.kind].call:
            headline, detail = words(notice)
            game = notice.match.game if notice.match else None
            yield Call(Urgency.NOTICE, notice.path, headline, detail, _("View"), game)


def _calling(user_id: int, since: datetime) -> NotificationQuerySet:
    unread = Notification.objects.filter(user=user_id, read_at=None)
    return unread.filter(kind__in=kinds.calling(), created_at__gt=since)


@compiled.query
def _any_calling(user_id: int, since: datetime) -> QuerySet[Notification, tuple[int]]:
    return _calling(user_id, since).order_by().values_list("pk")[:1]


def _own_match_at(path: str, player: User) -> Match | None:
    code = path.strip("/").rpartition("/")[2]
    if not code.isalnum():  # The path comes from a page.
        return None
    return Match.objects.filter(code=code, seats__user=player).first()
