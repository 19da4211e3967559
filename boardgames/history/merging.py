"""A guest's history follows their seats to the account that they log in to."""

from django.db.models import Q

from boardgames.accounts.models import User
from boardgames.history import ledger
from boardgames.history.models import ANYONE, BOTS, Entry, Tally
from boardgames.matches.models import Match
from boardgames.web.transactions import in_batches, writing


def hand_over_entries(guest: User, account: User) -> None:
    """Of the matches in which the guest's seat has become the account's."""

    def move(matches: list[int]) -> None:
        Match.objects.lock(matches)
        User.objects.locked([guest.pk, account.pk])
        entries = Entry.objects.filter(match__in=matches)
        entries.filter(user=guest).update(user=account)
        entries.filter(against=guest.pk).update(against=account.pk)

    listed = Entry.objects.filter(user=guest, against=ANYONE).values("match")
    in_batches(Match.objects.filter(pk__in=listed).exclude(seats__user=guest), move)


def recount_tallies(guest: User, account: User) -> None:
    both = [guest.pk, account.pk]

    def recount_against(opponents: list[int]) -> None:
        User.objects.locked([*both, *opponents])
        ledger.recount_where(Q(user__in=opponents, against__in=both))
        ledger.recount_where(Q(user__in=both, against__in=opponents))
        # The guest's row may go, and another player's tally would then name nobody.
        Tally.objects.filter(
            user__in=opponents, against=guest.pk, wins=0, shared=0, losses=0
        ).delete()

    # Both ways: whoever leaves a table of three has a loss against a guest who gets no win.
    met = Q(pk__in=Tally.objects.filter(user=guest).values("against"))
    met |= Q(pk__in=Tally.objects.filter(against=guest.pk).values("user"))
    in_batches(User.objects.filter(met), recount_against)
    with writing():
        User.objects.locked(both)
        ledger.recount_where(Q(user__in=both, against__in=[ANYONE, BOTS]))
