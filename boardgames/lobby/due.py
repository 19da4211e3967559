"""Clears away guests who never played, which frees their names."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import ProtectedError

from boardgames.accounts.models import User
from boardgames.lobby import tables
from boardgames.matches.models import Match, Status
from boardgames.matches.refusals import Refusal
from boardgames.schedule import jobs

UNUSED_GUEST_AGE = timedelta(days=7)
GUESTS_AT_A_TIME = 500


@jobs.every(timedelta(hours=1))
def clear_unused_guests(now: datetime) -> None:
    since = now - UNUSED_GUEST_AGE
    unused = (
        User.objects.filter(is_guest=True, date_joined__lt=since)
        .exclude(last_login__gte=since)
        .exclude(seats__match__started_at__isnull=False)
        .exclude(seats__match__changed_at__gte=since)
    )
    for guest in unused[:GUESTS_AT_A_TIME]:
        # Either means that a match of theirs has just started.
        with suppress(Refusal, ProtectedError), transaction.atomic():
            for code in list(guest.seats.values_list("match__code", flat=True)):
                tables.leave(code, guest)
            Match.objects.filter(host=guest, status=Status.CANCELLED).delete()
            guest.delete()
