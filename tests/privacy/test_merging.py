from datetime import timedelta

import pytest
from django.utils import timezone

from boardgames.accounts import guests
from boardgames.accounts.models import Merge, User
from boardgames.history import ledger
from boardgames.history.models import ANYONE, Tally
from boardgames.matches import finishing
from boardgames.privacy import due
from boardgames.web import transactions
from tests.playing import at_once, player, start

pytestmark = pytest.mark.django_db


def guest_with_wins(count):
    for _ in range(count):
        finishing.resign(start(names=("visitor", "south")).code, player("south"))
    return player("visitor")


def wins():
    return Tally.objects.get(user=player("north"), against=ANYONE).wins


def test_no_transaction_grows_with_the_number_of_matches(
    monkeypatch, django_assert_max_num_queries
):
    guest, north = guest_with_wins(12), player("north")
    monkeypatch.setattr(transactions, "_BATCH", 5)
    with django_assert_max_num_queries(200) as captured:
        guests.merge(guest, north)
    moves = [q for q in captured.captured_queries if q["sql"].startswith('UPDATE "matches_seat"')]
    assert (len(moves), wins()) == (3, 12)


def test_a_merge_that_fails_halfway_is_finished_by_the_worker(monkeypatch):
    guest, north = guest_with_wins(2), player("north")
    with monkeypatch.context() as broken:
        broken.setattr(ledger, "recount_where", None)
        guests.merge(guest, north)
    assert (north.seats.count(), Merge.objects.count()) == (2, 1)
    due.resume_merges(timezone.now() + timedelta(minutes=3))
    assert wins() == 2
    assert not Merge.objects.exists()
    assert not User.objects.filter(pk=guest.pk).exists()


@pytest.mark.django_db(transaction=True)
def test_two_logins_at_once_merge_once():
    guest, north = guest_with_wins(2), player("north")
    at_once(*[lambda: guests.merge(guest, north)] * 2)
    assert wins() == 2


def test_a_loss_against_a_guest_who_got_no_win_from_it_follows_them():
    match = start("teatime", seats=3, names=("visitor", "south", "east"))
    finishing.resign(match.code, player("south"))
    guests.merge(player("visitor"), north := player("north"))
    assert Tally.objects.get(user=player("south"), against=north.pk).losses == 1
