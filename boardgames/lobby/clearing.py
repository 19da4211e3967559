"""Clears away the tables at which nobody waits any more."""

from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db.models import Exists, OuterRef, ProtectedError, Q, QuerySet
from django.dispatch import receiver

from boardgames.accounts.models import User
from boardgames.lobby import tables
from boardgames.lobby.models import Seek
from boardgames.matches import presence
from boardgames.matches.changing import locked
from boardgames.matches.models import Closure, Match, Status
from boardgames.matches.signals import match_started
from boardgames.notifications.match_kinds import TABLE_LEFT
from boardgames.notifications.notifying import notify
from boardgames.schedule import jobs
from boardgames.tokens.models import Token
from boardgames.web.refusals import Refusal
from boardgames.web.transactions import afterwards, writing

LIVE_HOST_GONE = timedelta(minutes=2)
LINK_HOST_GONE = timedelta(days=1)
STALE = timedelta(days=14)
CANCELLED_KEPT = timedelta(days=7)
AT_A_TIME = 200


def cancel_forsaken(now: datetime) -> None:
    for code in list(_forsaken(now).values_list("code", flat=True)[:AT_A_TIME]):
        with suppress(Match.DoesNotExist), locked(code) as match:
            if _forsaken(now).contains(match):  # Someone may have sat down meanwhile.
                stale = match.changed_at < now - STALE
                tables.cancel(match, Closure.LAPSED if stale else Closure.HOST_AWAY)


def _forsaken(now: datetime) -> QuerySet[Match]:
    live_since, link_since = now - LIVE_HOST_GONE, now - LINK_HOST_GONE
    return Match.objects.filter(
        Q(_away_since(live_since), listed=True, pace_text__contains="+", created_at__lt=live_since)
        | Q(_away_since(link_since), listed=False, created_at__lt=link_since)
        | Q(changed_at__lt=now - STALE),
        status=Status.WAITING,
    )


def _away_since(moment: datetime) -> Q:
    """Any page would call the host to the match, and a program would find it unless it is rated."""
    visits = presence.since(moment).filter(user=OuterRef("host"))
    polls = Token.objects.filter(player=OuterRef("host"), read_only=False, last_used_at__gt=moment)
    pages = presence.in_person(moment).filter(user=OuterRef("host"))
    at_the_table = visits.filter(place=OuterRef("code"))
    only_a_program = Q(~Exists(pages), ~Exists(at_the_table))
    return Q(~Exists(visits), ~Exists(polls)) | Q(only_a_program, rated=True)


@receiver(match_started)
def _free_the_players(match: Match, **kwargs: Any) -> None:
    """No person can play two live matches at once. A bot may while away the wait, though."""
    if match.pace.bank and not match.is_practice:
        for seat in match.seated:
            if seat.user and not seat.user.is_bot:
                # Afterwards, as no match may be locked after a player.
                afterwards(partial(_stop_waiting, seat.user))


def _stop_waiting(player: User) -> None:
    live = player.seats.filter(
        ended_at=None, match__status=Status.WAITING, match__pace_text__contains="+"
    )
    with jobs.isolated("Closing a player's other live tables"):
        if (seek := Seek.objects.filter(user=player, match=None)).exists():
            seek.delete()
        for seat in live.select_related("match").order_by("match"):
            with suppress(Refusal), writing():  # It has just started, or closed.
                tables.leave(seat.match.code, player)
                notify(player.pk, TABLE_LEFT, key=seat.match.code, match=seat.match)


def delete_cancelled(now: datetime) -> None:
    old = Match.objects.filter(status=Status.CANCELLED, changed_at__lt=now - CANCELLED_KEPT)
    for match in old[:AT_A_TIME]:
        with suppress(ProtectedError):
            match.delete()
