"""A guest's record follows their matches to the account that they log in to."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.moderation import evidence, powers, standing
from boardgames.moderation.models import Kind
from boardgames.web.transactions import action

LONGEST_PASSED_ON = timedelta(days=7)
"""A browser may be shared, so the account's owner may not be who the guest was."""


@action
def hand_over_record(guest: User, account: User, **kwargs: Any) -> None:
    User.objects.locked([guest.pk, account.pk])
    guest.reports_made.update(reporter=account)
    evidence.hand_over_lines(guest, account)
    _hand_over_cases(guest, standing.lock(account))
    # The name was the guest's alone.
    sanctions = guest.sanctions.exclude(kind=Kind.RENAME)
    # Moderators have no say over staff, even by way of a guest.
    latest = timezone.now() + (timedelta() if powers.is_staff(account) else LONGEST_PASSED_ON)
    sanctions.filter(until__gt=latest).update(until=latest)
    sanctions.in_force().update(seen_at=None)
    if sanctions.update(player=account, as_guest=True):
        standing.derive(account)


def _hand_over_cases(guest: User, account: User) -> None:
    theirs, own = guest.cases.open().first(), account.cases.open().first()
    if theirs and own:
        theirs.reports.update(case=own)
        own.severity = max(own.severity, theirs.severity)
        own.opened_at = min(own.opened_at, theirs.opened_at)
        own.save()
        theirs.delete()
    guest.cases.update(player=account)
