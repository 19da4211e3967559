import pytest
from django.utils import timezone

from boardgames.accounts import guests
from boardgames.accounts.models import User
from boardgames.puzzles.due import forget_visitors
from boardgames.puzzles.models import Attempt, Puzzle
from boardgames.puzzles.streaks import Streak, streak_of
from tests.playing import client_of, player
from tests.puzzles.solver import Page


@pytest.mark.usefixtures("short_searches")
def test_a_streak_grows_once_a_day_and_ends_after_a_day_without(time):
    north, client = player("north"), client_of("north")
    Page.of(client, grade=1).solve()
    assert "Streak: 1 day" in Page.of(client, grade=1).solve().text
    time.passes(hours=12)
    assert "To keep your streak" in client.get("/puzzles/").text
    Page.of(client, grade=1).solve()
    Puzzle.objects.all().delete()
    time.passes(hours=47)
    assert streak_of(north) == Streak(days=2, best=2, includes_today=False)
    time.passes(hours=1)
    assert streak_of(north) == Streak(days=0, best=2, includes_today=False)


def test_neither_a_shown_solution_nor_a_repeat_adds_a_day(time):
    client = client_of("north")
    page = Page.of(client, grade=1).solve()
    time.passes(days=1)
    page.post(action="restart")
    page.solve()
    page = Page.of(client, grade=1)
    page.post(action="show")
    page.solve()
    assert streak_of(player("north")) == Streak(days=1, best=1, includes_today=False)


def test_a_visitor_keeps_their_puzzles_on_logging_in(client):
    page = Page.of(client).solve()
    client.force_login(player("north"))
    assert streak_of(player("north")).days == 1
    assert Page(client, page.url).phase == "finished"


def test_a_guests_days_and_attempts_join_the_accounts(time):
    guest, north = User.objects.create(username="Otter-1", is_guest=True), player("north")
    Page.of(client_of(north), grade=1).solve()
    time.passes(days=1)
    client = client_of(guest)
    Page.of(client, grade=1).solve()
    Page.of(client, grade=1).solve()
    guests.merge(guest, north)
    assert streak_of(north).days == 2
    assert [attempt.user for attempt in Attempt.objects.all()] == [north, north]


def test_only_visitors_attempts_are_forgotten(client, time):
    Page.of(client, grade=1).solve()
    Page.of(client_of("north"), grade=1).solve()
    time.passes(days=31)
    forget_visitors(timezone.now())
    assert Attempt.objects.get().user == player("north")
