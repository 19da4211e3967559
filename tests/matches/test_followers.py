"""A follower or a receiver that fails delays only itself."""

from contextlib import contextmanager
from itertools import pairwise

import pytest
from django.db import connection
from django.utils import timezone

from boardgames.accounts import guests
from boardgames.accounts.models import User
from boardgames.accounts.signals import guest_merged
from boardgames.history.models import ANYONE, Entry, Tally
from boardgames.lobby import rematches
from boardgames.matches import annulling, due, filing, finishing, signals
from boardgames.matches.changing import locked, publish
from boardgames.matches.models import FollowUp
from boardgames.ratings import rating
from boardgames.ratings.models import Rating
from tests.playing import client_of, fresh, move, player, start

pytestmark = pytest.mark.django_db


def raising(**kwargs):
    raise RuntimeError("a card")


def breaking_the_transaction(**kwargs):
    User.objects.create_user("undone")
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM nowhere")


@contextmanager
def connected(signal, *receivers):
    for receiver in receivers:
        signal.connect(receiver)
    try:
        yield
    finally:
        for receiver in receivers:
            signal.disconnect(receiver)


def won_by(winner, loser, slug="soluna"):
    match = move(move(start(slug, rated=True, names=(winner, loser))))
    finishing.resign(match.code, player(loser))
    return fresh(match)


def changes(match):
    return [seat.rating_change for seat in fresh(match).seated]


def work():
    due.file_endings(timezone.now())


@pytest.mark.parametrize("bad", [raising, breaking_the_transaction])
def test_a_receiver_that_breaks_the_transaction_harms_nothing_else(bad, time):
    heard = []

    def good(match, **kwargs):
        heard.append(match.code)

    with connected(signals.match_finished, bad, good):
        match = won_by("north", "south")
        assert changes(match) == [79, -79]
        assert Entry.objects.filter(match=match, against=ANYONE).count() == 2
        assert rematches.ask(match.code, player("south")).status == "waiting"
        annulling.set_annulled(match.code, True)
        assert changes(match) == [None, None]
        guests.merge(player("south"), player("east"))
        time.passes(2)
        work()
    assert heard == [match.code]
    assert [(row.follower, row.failures) for row in FollowUp.objects.all()] == [
        (f"{__name__}.{bad.__name__}", 2)
    ]
    assert not User.objects.named("undone").exists()


def test_the_pause_grows_to_an_hour_and_nothing_is_tried_or_written_meanwhile(
    time, django_assert_num_queries
):
    tries = []

    def counting(**kwargs):
        tries.append(timezone.now())
        raise RuntimeError

    with connected(signals.match_finished, counting):
        won_by("north", "south")
        for _ in range(13):
            with django_assert_num_queries(1):
                work()
            time.passes((FollowUp.objects.get().due_at - timezone.now()).total_seconds())
            work()
    pauses = [(later - earlier).seconds for earlier, later in pairwise(tries)]
    assert pauses == [2**power for power in range(1, 12)] + [3600, 3600]


def test_the_row_of_a_receiver_that_is_gone_is_dropped(time):
    with connected(signals.match_finished, raising):
        match = won_by("north", "south")
    time.passes(2)
    work()
    assert not FollowUp.objects.exists()
    assert not fresh(match).unfiled


@pytest.fixture
def unrated(monkeypatch, time):
    """A match whose rating has failed, by a fault that is mended since."""
    with monkeypatch.context() as broken:
        broken.setattr(rating, "MODEL", None)
        return won_by("north", "south")


def test_a_late_rating_holds_back_only_later_ratings_of_its_players_and_game(unrated, time):
    later, others = won_by("south", "east"), won_by("west", "zenith")
    other_game = won_by("north", "south", "teatime")
    assert [changes(match)[0] for match in (later, others, other_game)] == [None, 79, 79]
    assert Tally.objects.get(user=player("south"), against=ANYONE, slug="soluna").matches == 2
    time.passes(2)
    work()
    assert fresh(later).seated[0].rating == 1421
    assert not FollowUp.objects.exists()


def test_a_result_that_was_annulled_before_its_rating_counts_when_it_is_put_back(unrated):
    annulling.set_annulled(unrated.code, True)
    assert {row.points for row in Rating.objects.all()} == {1500}
    annulling.set_annulled(unrated.code, False)
    assert changes(unrated) == [79, -79]


def test_late_work_shows_on_the_overview_until_it_is_done(unrated, time):
    keeper = client_of(User.objects.create_superuser("keeper"))
    page = " ".join(keeper.get("/administration/").text.split())
    assert "<strong>Ratings</strong> · 1 match" in page
    assert "It failed with AttributeError" in page
    time.passes(2)
    work()
    assert "Delayed tasks" not in keeper.get("/administration/").text


def test_each_follower_can_run_twice():
    match = won_by("north", "south")
    for follower in filing.followers().values():
        with locked(match.code) as again:
            follower.follow(again)
    assert changes(match) == [79, -79]
    assert Rating.objects.get(user=player("north")).matches == 1
    assert Tally.objects.get(user=player("north"), against=ANYONE).wins == 1
    assert player("north").notifications.filter(kind="result").count() == 1


@pytest.mark.parametrize(
    "signal",
    [
        *(signals.match_started, signals.players_invited, signals.result_changed),
        guest_merged,
    ],
)
def test_each_released_signal_fires_and_outlives_a_bad_receiver(signal):
    heard = []

    def good(**kwargs):
        heard.append(kwargs["signal"])

    with connected(signal, breaking_the_transaction, good):
        match = won_by("north", "south")
        rematches.ask(match.code, player("south"))
        annulling.set_annulled(match.code, True)
        guests.merge(player("south"), player("east"))
    assert heard == [signal]
    assert [seat.name for seat in fresh(match).seated] == ["north", "east"]


def test_a_change_in_place_is_saved():
    match = start()
    with locked(match.code) as same:
        same.cancel_votes.append(1)
        same.hints["version"] = "a>b"
        publish(same)
    assert (fresh(match).cancel_votes, fresh(match).hints) == ([1], {"version": "a>b"})


def test_a_change_that_nobody_published_is_not_lost():
    match = start()
    with locked(match.code) as same:
        same.cancel_votes.append(1)
    assert (fresh(match).cancel_votes, fresh(match).revision) == ([1], match.revision + 1)
