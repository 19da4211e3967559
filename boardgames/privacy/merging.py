"""What logging in does to each relation that leads to a guest: one list of steps, in order.

A step may run twice, and takes a short transaction for each part of a long job.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import LogEntry
from django.db.models import ProtectedError
from django.utils import timezone

from boardgames.accounts.models import Block, FormerName, Merge, User
from boardgames.accounts.signals import guest_merged
from boardgames.administration.models import Admission
from boardgames.analysis.looks import hand_over_looks
from boardgames.analysis.models import Look
from boardgames.audit import models as audit
from boardgames.bots.models import EvenResult
from boardgames.bots.tuning import hand_over_even_results
from boardgames.chat.merging import hand_over_deliveries, hand_over_messages
from boardgames.chat.models import Delivery, Message
from boardgames.club.models import Dismissal, LastSeen
from boardgames.history import models as history
from boardgames.history.merging import hand_over_entries, recount_tallies
from boardgames.insights.models import CatchUp
from boardgames.lobby.blocking import hand_over_blocks
from boardgames.lobby.challenges import cancel_what_cannot_fill
from boardgames.lobby.following import hand_over_follows
from boardgames.lobby.models import Decline, Follow, Seek
from boardgames.lobby.withdrawing import from_surplus_tables
from boardgames.matches.merging import hand_over_matches
from boardgames.matches.models import Holiday, Match, Presence, Seat
from boardgames.moderation.merging import hand_over_record
from boardgames.moderation.models import Case, Report, Sanction
from boardgames.notifications.models import Device, Notification, Reader
from boardgames.notifications.receivers import hand_over_notices
from boardgames.privacy.relations import Relation
from boardgames.puzzles.merging import hand_over_a_guests_puzzles
from boardgames.puzzles.models import Attempt, SolvedDay, SolverRating
from boardgames.ratings.models import Rating
from boardgames.schedule import jobs
from boardgames.tokens.models import Token
from boardgames.tournaments.leaving import hand_over_entrants
from boardgames.tournaments.models import Act, Entrant, Tournament
from boardgames.web.transactions import action

_LEASE = timedelta(minutes=2)

STEPS: dict[Callable[..., None], list[Relation]] = {
    hand_over_record: [(Report, "reporter"), (Case, "player"), (Sanction, "player")],
    # Before the seats, which would show the account what was kept from the guest.
    hand_over_deliveries: [(Delivery, "reader")],
    hand_over_entrants: [(Entrant, "user")],
    hand_over_matches: [(Match, "host"), (Match.invited.through, "user"), (Seat, "user")],
    cancel_what_cannot_fill: [],
    from_surplus_tables: [],
    hand_over_entries: [(history.Entry, "user")],
    recount_tallies: [(history.Tally, "user")],
    hand_over_even_results: [(EvenResult, "user")],
    hand_over_follows: [(Follow, "follower"), (Follow, "followed")],
    # After the follows and the seats, as a block ends both.
    hand_over_blocks: [(Block, "blocker"), (Block, "blocked")],
    hand_over_messages: [(Message, "author")],
    hand_over_notices: [(Notification, "user"), (Notification, "sender")],
    hand_over_a_guests_puzzles: [(Attempt, "user"), (SolvedDay, "user"), (SolverRating, "user")],
    hand_over_looks: [(Look, "user")],
}

LEFT_BEHIND: dict[str, list[Relation]] = {
    "It ends with the guest's login.": [(Device, "user")],
    "A guest has none.": [
        (EmailAddress, "user"),
        (Authenticator, "user"),
        (Token, "player"),
        (User, "owner"),
        (Rating, "user"),
        (LastSeen, "user"),
        (Dismissal, "user"),
        (Holiday, "user"),
        (Admission, "player"),
        (Tournament, "organiser"),
        (Act, "actor"),
    ],
    "A guest is never staff.": [
        (User.groups.through, "user"),
        (User.user_permissions.through, "user"),
        (Case, "claimed_by"),
        (Sanction, "moderator"),
        (LogEntry, "user"),
        (audit.Entry, "actor"),
    ],
    "It matters for a day at most.": [
        (Seek, "user"),
        (Presence, "user"),
        (Decline, "player"),
        (Decline, "host"),
        (Merge, "guest"),
        (Merge, "account"),
    ],
    "The next look at their insights makes it anew.": [(CatchUp, "user")],
    "The account has its own.": [(Reader, "user"), (FormerName, "player")],
    "The log only grows.": [(audit.Entry, "player")],
}


def merge(guest: User, account: User) -> None:
    """A step that fails does not fail the login: the worker takes the merge up again."""
    if _close(guest, account):
        with jobs.isolated(f"Merging the guest {guest.pk}"):
            _hand_over(guest, account)


def resume(now: datetime) -> None:
    for row in jobs.claim(Merge.objects.select_related("guest", "account"), now, _LEASE):
        with jobs.isolated(f"Merging the guest {row.guest_id}"):
            _hand_over(row.guest, row.account)


@action
def _close(guest: User, account: User) -> bool:
    """First, so that the guest gains nothing new. Of two logins at once, one gets True."""
    present = User.objects.locked([guest.pk, account.pk]).get(guest.pk)
    if present is None or not present.is_active:
        return False
    guest.is_active = False
    guest.set_unusable_password()
    guest.save(update_fields=["is_active", "password"])
    Seek.objects.filter(user=guest, match=None).delete()
    Merge.objects.filter(account=guest).update(account=account)  # By their private link.
    Merge.objects.create(guest=guest, account=account, due_at=timezone.now() + _LEASE)
    return True


def _hand_over(guest: User, account: User) -> None:
    for step in STEPS:
        step(guest=guest, account=account)
    _finish(guest, account)


@action
def _finish(guest: User, account: User) -> None:
    if Merge.objects.filter(guest=guest).delete()[0]:
        guest_merged.send(User, guest=guest, account=account)
        with suppress(ProtectedError):  # They once played the account.
            User.objects.filter(pk=guest.pk).delete()
