import pytest
from django.core.cache import cache
from django.test import Client

from boardgames.accounts.models import FOR_GOOD, User
from boardgames.club import months
from boardgames.matches import annulling, filing, finishing
from boardgames.matches.models import Match
from boardgames.ratings.models import Rating
from tests.playing import client_of, move, open_table, player, start

pytestmark = pytest.mark.django_db


def beats(winner, loser, **terms):
    match = start(names=(winner, loser), **terms)
    while not all(match.moves_made):
        match = move(match)
    finishing.resign(match.code, player(loser))
    filing.file_all(Match.objects.all())
    return match


def table():
    rows = months.table(months.this_month())
    return [(row.place, User.objects.get(pk=row.user_id).username, row.points) for row in rows]


def test_the_month_counts_wins_against_members_alone(time):
    User.objects.create_user("passer", is_guest=True)
    beats("north", "south")
    beats("east", "west", listed=False)
    beats("south", "west")
    beats("west", "passer")
    finishing.resign(open_table(bots=(1,)).code, player("north"))
    finishing.resign(start(names=("west", "east")).code, player("east"))
    annulling.set_annulled(beats("west", "north").code, True)
    filing.file_all(Match.objects.all())
    assert table() == [(1, "north", 1), (1, "east", 1), (3, "south", 1), (4, "west", 0)]
    assert "Your place: 3 of 4" in client_of("south").get("/leaderboards/").text


def test_a_new_month_starts_empty_and_names_the_last_ones_winner(time):
    beats("north", "south")
    time.passes(days=3)
    cache.clear()
    assert table() == []
    page = Client().get("/leaderboards/").text
    assert "March 2030" in page
    assert ">north<" in page
    assert ">south<" not in page
    User.objects.filter(username="north").update(banned_until=FOR_GOOD)
    assert months.past_winners() == []


def test_a_rating_shows_its_movement_and_the_viewer_their_place_or_what_they_need(time):
    def page():
        return client_of("south").get("/leaderboards/").text

    for _ in range(9):
        beats("north", "south", rated=True)
    assert "Play 1 more rated match to" in page()
    time.passes(days=8)
    before = Rating.objects.get(user=player("south")).points
    beats("south", "north", rated=True)
    gained = Rating.objects.get(user=player("south")).points - before
    assert f">+{gained}<" in page()
    assert "Your place: 2 of 2" in page()
    time.passes(days=31)
    assert "to get your place back" in page()


def test_a_busy_months_table_is_kept_for_a_minute_but_never_with_a_banned_player(time, monkeypatch):
    monkeypatch.setattr(months, "BUSY_MONTH", 4)
    for size, pair in [(2, ("north", "south")), (4, ("east", "west")), (4, ("up", "down"))]:
        beats(*pair)
        assert len(months.current_table()) == size
    time.passes(months.BUSY_KEPT_SECONDS + 1)
    assert len(months.current_table()) == 6
    User.objects.filter(username="north").update(banned_until=FOR_GOOD)
    assert len(months.current_table()) == 5
