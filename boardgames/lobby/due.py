"""Pairs those who wait, and clears away forsaken tables and guests who never played."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import ProtectedError

from boardgames.accounts.models import Policy, User
from boardgames.lobby import clearing, pairing, seeking, switching, tables, withdrawing
from boardgames.matches.models import Match, Status
from boardgames.schedule import jobs
from boardgames.web.refusals import Refusal
from boardgames.web.transactions import writing

UNUSED_GUEST_AGE = timedelta(days=7)
GUESTS_AT_A_TIME = 500


# In the web processes, as only they may set a clock: see `sitetime.now`.
@jobs.lane("pairing", pause=0.5, web=True)
def pair_up(now: datetime) -> None:
    seeking.drop_silent(now)
    pairing.pair_up(now)


# Not a chore, whose due time an idle site would store four times a minute.
@jobs.lane("tables", pause=15)
def cancel_forsaken_tables(now: datetime) -> None:
    clearing.cancel_forsaken(now)


@jobs.lane("tables", pause=15)
def withdraw_the_shut_out(now: datetime) -> None:
    withdrawing.those_left_behind(now)


@jobs.lane("tables", pause=15)
def end_waits_for_games_off(now: datetime) -> None:
    """Another process may open a table before it sees the switch."""
    if Policy.current().games_off:
        switching.end_waits()


@jobs.every(timedelta(minutes=10), "boardgames.lobby.due.delete_cancelled_tables")
def delete_cancelled_tables(now: datetime) -> None:
    clearing.delete_cancelled(now)


@jobs.every(timedelta(hours=1), "boardgames.lobby.due.clear_unused_guests")
def clear_unused_guests(now: datetime) -> None:
    since = now - UNUSED_GUEST_AGE
    unused = (
        User.objects.filter(is_guest=True, date_joined__lt=since)
        .exclude(last_login__gte=since)
        .filter(entrants=None)
        .exclude(seats__match__started_at__isnull=False)
        .exclude(seats__match__changed_at__gte=since)
    )
    for guest in unused[:GUESTS_AT_A_TIME]:
        # Either means that a match of theirs has just started.
        with suppress(Refusal, ProtectedError), writing():
            for code in list(guest.seats.order_by("match").values_list("match__code", flat=True)):
                tables.leave(code, guest)
            Match.objects.filter(host=guest, status=Status.CANCELLED).delete()
            guest.delete()
