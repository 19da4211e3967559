"""Puts the notices that cannot wait for a look at the bell in the call bar."""

from collections.abc import Iterator

from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.matches import calls
from boardgames.matches.calls import Call, Urgency
from boardgames.matches.models import Match, Status
from boardgames.matches.pages.table_calls import FRESH, MOST
from boardgames.notifications import kinds
from boardgames.notifications.match_kinds import CHALLENGE
from boardgames.notifications.models import Notification


@calls.source
def _fresh_notices(player: User, here: str) -> Iterator[Call]:
    fresh = Notification.objects.filter(
        user=player, read_at=None, kind__in=kinds.calling(), created_at__gt=timezone.now() - FRESH
    )
    if not fresh.exists():  # Asked first, as `still_true` is a long query.
        return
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


def _own_match_at(path: str, player: User) -> Match | None:
    code = path.strip("/").rpartition("/")[2]
    if not code.isalnum():  # The path comes from a page.
        return None
    return Match.objects.filter(code=code, seats__user=player).first()
