"""Clears away the tables at which nobody waits any more."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, ProtectedError, Q, QuerySet

from boardgames.lobby import tables
from boardgames.matches import presence
from boardgames.matches.changing import locked
from boardgames.matches.models import Match, Status

LIVE_HOST_GONE = timedelta(minutes=2)
LINK_HOST_GONE = timedelta(days=1)
STALE = timedelta(days=14)
CANCELLED_KEPT = timedelta(days=7)
AT_A_TIME = 200


def cancel_forsaken(now: datetime) -> None:
    for code in list(_forsaken(now).values_list("code", flat=True)[:AT_A_TIME]):
        with suppress(Match.DoesNotExist), locked(code) as match:
            if _forsaken(now).contains(match):  # Someone may have sat down meanwhile.
                tables.cancel(match)


def _forsaken(now: datetime) -> QuerySet[Match]:
    live_since, link_since = now - LIVE_HOST_GONE, now - LINK_HOST_GONE
    # Only at these two places would the host see the match start.
    watching = presence.since(live_since).filter(
        Q(place=OuterRef("code")) | Q(place=presence.LOBBY), user=OuterRef("host")
    )
    on_the_site = presence.since(link_since).filter(user=OuterRef("host"))
    return Match.objects.filter(
        Q(~Exists(watching), listed=True, pace_text__contains="+", created_at__lt=live_since)
        | Q(~Exists(on_the_site), listed=False, created_at__lt=link_since)
        | Q(changed_at__lt=now - STALE),
        status=Status.WAITING,
    )


def delete_cancelled(now: datetime) -> None:
    old = Match.objects.filter(status=Status.CANCELLED, changed_at__lt=now - CANCELLED_KEPT)
    for match in old[:AT_A_TIME]:
        with suppress(ProtectedError):
            match.delete()
