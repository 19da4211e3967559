"""What may happen between a match's ending and its filing, which a crash can draw out."""

from functools import partial

import pytest
from django.utils import timezone

from boardgames.history.chart import chart_of
from boardgames.history.models import Entry, Tally
from boardgames.lobby import rematches
from boardgames.matches import annulling, due, finishing
from boardgames.notifications.models import Notification
from boardgames.privacy.deleting import delete_account
from boardgames.ratings.models import Rating
from tests.playing import at_once, client_of, fresh, move, player, resign_unfiled, start

pytestmark = pytest.mark.django_db


def rated(*names):
    return move(move(start(rated=True, names=names or ("north", "south"))))


def left_of(user):
    return [model.objects.filter(user=user).count() for model in (Entry, Tally, Notification)]


@pytest.fixture
def unfiled():
    match = rated()
    resign_unfiled(match, "south")
    assert fresh(match).unfiled
    return match


def test_its_review_is_opened(unfiled):
    assert client_of("north").get(f"/matches/{unfiled.code}/replay/").status_code == 200
    due.file_endings(timezone.now())
    assert [seat.rating_change for seat in fresh(unfiled).seated] == [79, -79]


def test_its_rematch_starts_from_the_new_ratings(unfiled):
    for seat in unfiled.seated:
        rematches.ask(unfiled.code, seat.user)
    assert [seat.rating for seat in fresh(unfiled).rematch.seated] == [1579, 1421]


def test_it_is_annulled(unfiled):
    annulling.set_annulled(unfiled.code, True)
    due.file_endings(timezone.now())
    assert list(Rating.objects.values_list("points", "matches")) == [(1500, 0)] * 2


def test_it_is_counted_before_a_later_result(unfiled):
    finishing.resign(rated().code, player("north"))
    due.file_endings(timezone.now())
    rating = Rating.objects.get(user=player("north"))
    assert chart_of(rating).values == [1500, 1579, rating.points]
    rating.changes.update(at=timezone.now())
    assert chart_of(rating).values == [1500, 1579, rating.points]


def test_a_player_is_deleted_and_neither_filing_nor_annulling_brings_them_back(unfiled):
    north = player("north")
    delete_account(north)
    due.file_endings(timezone.now())
    assert left_of(north) == [0, 0, 0]
    annulling.set_annulled(unfiled.code, True)
    assert left_of(north) == [0, 0, 0]
    assert Entry.objects.filter(user=player("south")).exists()


@pytest.mark.django_db(transaction=True)
def test_a_player_is_deleted_while_an_opponent_resigns():
    for name in ("north", "south", "east"):
        leaver, second = player(name), [rated(name, other) for other in ("west", "zenith")][1]
        resign = partial(finishing.resign, second.code, player("zenith"))
        at_once(partial(delete_account, leaver), resign)
        due.file_endings(timezone.now())
        assert left_of(leaver) == [0, 0, 0]
