from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.utils import timezone

from boardgames.accounts import guests
from boardgames.accounts.models import User
from boardgames.puzzles import choosing
from boardgames.puzzles.due import forget_visitors
from boardgames.puzzles.models import Attempt, Puzzle, SolverRating, mu_of
from boardgames.puzzles.solving import Solving
from boardgames.web.refusals import Outdated
from tests.playing import client_of, player
from tests.puzzles.solver import Page

FITTING = "/puzzles/next/?game=soluna"


def rated(name, points=1500, tries=10):
    user = player(name)
    SolverRating.objects.create(user=user, slug="soluna", mu=mu_of(points), sigma=3, tries=tries)
    return client_of(user)


def guest(number=1):
    return User.objects.create(username=f"Otter-{number}", is_guest=True)


def ratings():
    return [(each.points, each.tries) for each in SolverRating.objects.order_by("pk")]


def test_a_clean_solution_raises_the_rating_and_the_page_shows_by_how_much(client):
    page = Page.of(client, grade=1)
    assert "Your rating 1500?" in page.text
    page.solve()
    [(points, tries)] = ratings()
    assert (points > 1500, tries) == (True, 1)
    assert f"Your rating {points}?" in page.text
    assert f">+{points - 1500}<" in page.text
    assert f"Your rating {points}?" in client.get("/puzzles/").text


@pytest.mark.parametrize("fail", [Page.miss, lambda page: page.post(action="show")])
def test_only_the_first_try_is_rated(fail):
    page = Page.of(rated("north"), grade=1)
    fail(page)
    first = ratings(), page.puzzle.mu
    assert ratings()[0][0] < 1500
    assert page.puzzle.points > 1300
    page.miss().solve().post(action="restart")
    page.solve().post(move="a>b", version="0")
    assert (ratings(), page.puzzle.mu) == first


def test_two_tabs_that_read_the_same_attempt_are_rated_once():
    page = Page.of(rated("north"), grade=2)
    page.post(action="restart")
    tabs = [Solving(Attempt.objects.get(), page.solving.start) for _ in range(3)]
    tabs[0].move(page.moves(winning=True)[0])
    for tab in tabs[1:]:  # Sent at the same moment as the right move.
        tab.move(page.moves(winning=False)[0])
    with pytest.raises(Outdated):
        tabs[1].move(page.moves(winning=True)[0])
    [(points, tries)] = ratings()
    assert (points < 1500, tries) == (True, 11)


def test_visitors_guests_and_new_members_leave_a_puzzles_rating_alone():
    seasoned_guest = guest()
    SolverRating.objects.create(user=seasoned_guest, slug="soluna", tries=50)
    for client in (Client(), client_of(guest(2)), client_of(seasoned_guest), rated("new", tries=9)):
        assert Page.of(client, grade=1).miss().puzzle.points == 1300


def test_one_member_moves_a_puzzle_by_less_than_45_points():
    client = rated("north", points=3000)
    SolverRating.objects.update(sigma=0.5)
    assert 1330 < Page.of(client, grade=1).miss().puzzle.points < 1345


@pytest.mark.parametrize(("points", "grade"), [(400, 1), (1500, 1), (1700, 2), (2600, 3)])
def test_a_new_puzzle_is_of_the_grade_that_fits(points, grade):
    assert Page(rated("north", points), FITTING).puzzle.grade == grade


def test_a_puzzles_own_rating_counts_and_not_its_grade():
    easy, medium = (Page.of(Client(), grade=grade).puzzle for grade in (1, 2))
    Puzzle.objects.filter(pk=easy.pk).update(mu=mu_of(1700))
    client = rated("north", 1790)
    page = Page(client, FITTING)
    assert page.puzzle == easy
    assert f'href="{FITTING}"' in page.solve().text
    assert Page(client, FITTING).puzzle == medium


def test_with_its_shelf_full_the_nearest_puzzle_does_until_none_is_left(monkeypatch):
    monkeypatch.setattr(choosing, "MOST_ON_A_SHELF", 1)
    easy = Page.of(Client(), grade=1).puzzle
    Puzzle.objects.filter(pk=easy.pk).update(mu=mu_of(2000))
    client = rated("north", 1000)
    assert Page(client, FITTING).solve().puzzle == easy
    assert "You have tried every puzzle" in client.get(FITTING, follow=True).text


def test_a_failed_puzzle_comes_back_after_growing_pauses_until_it_is_learnt(time):
    client = rated("north")
    page = Page.of(client, grade=1).miss().solve()
    url, first = page.url, ratings()
    for days, fails in [(1, True), (3, False), (7, True), (21, False), (21, False)]:
        assert f"It comes back in {days} day" in page.text
        time.passes(days=days, minutes=-1)
        client.force_login(player("north"))
        assert Page(client, FITTING).url != url
        time.passes(minutes=1)
        assert "1 that you failed is back" in client.get("/puzzles/").text
        page = Page(client, FITTING)
        assert (page.url, page.phase) == (url, "move")
        assert "You failed this puzzle before" in page.text
        (page.miss() if fails else page).solve()
    assert "it will not come back" in page.text
    assert (Attempt.objects.get().due_at, ratings()) == (None, first)


def test_a_puzzle_that_is_back_can_be_skipped_and_stays_back(client, time):
    url = Page.of(client, grade=2).miss().url
    time.passes(days=1)
    page = Page(client, FITTING)
    assert Page(client, page.response.context["next_url"]).url != url
    page.post(move=page.moves(winning=True)[0])
    again = Page(client, FITTING)
    assert (again.url, len(again.solving.steps)) == (url, len(page.solving.steps))


def test_playing_a_puzzle_again_before_it_is_due_is_no_return(client):
    page = Page.of(client, grade=1).miss().solve()
    page.post(action="restart")
    assert "It comes back in 1 day." in page.solve().text
    assert Attempt.objects.get().returns_passed == 0


def test_a_visitors_rating_goes_to_an_account_that_has_none(client):
    Page.of(client, grade=1).solve()
    before = ratings()
    client.force_login(player("north"))
    assert (ratings(), SolverRating.objects.get().user) == (before, player("north"))


def test_a_guest_neither_improves_an_accounts_rating_nor_undoes_its_failure():
    Page.of(rated("north"), grade=1).miss()
    before, otter = ratings(), guest()
    Page.of(client_of(otter), grade=1).solve()
    guests.merge(otter, player("north"))
    attempt = Attempt.objects.get()
    assert (ratings(), attempt.first_try, attempt.rating_after) == (before, False, before[0][0])
    assert attempt.due_at


def test_a_solution_seen_as_a_visitor_is_not_rated_after_logging_in(client):
    page = Page.of(rated("north"), grade=1)
    page.post(action="restart")
    Page(client, page.url).post(action="show")
    client.force_login(player("north"))
    Page(client, page.url).solve()
    assert ratings() == [(1500, 10)]


def test_a_visitors_rating_is_forgotten_with_their_attempts(client, time):
    Page.of(client, grade=1).miss()
    rated("north")
    time.passes(days=31)
    forget_visitors(timezone.now())
    assert SolverRating.objects.get().user == player("north")


def test_the_migration_gives_earlier_attempts_the_ratings_that_they_would_have_got(time):
    client = client_of("north")
    for number in range(11):
        page = Page.of(client, grade=1)
        page.solve() if number % 5 == 1 else page.miss()
        time.passes(1)
    Page.of(client, grade=1).post(action="restart")

    def facts():
        results = Attempt.objects.order_by("pk").values_list("first_try", "rating_change")
        return ratings(), [puzzle.points for puzzle in Puzzle.objects.all()], list(results)

    expected = facts()
    Puzzle.objects.update(mu=None, sigma=3)
    Attempt.objects.update(first_try=None, rating_change=None, due_at=None)
    SolverRating.objects.all().delete()
    migration = import_module("boardgames.puzzles.migrations.0004_rate_earlier_attempts")
    migration._rate(apps, SimpleNamespace(connection=connection))
    assert facts() == expected
    due = Attempt.objects.exclude(due_at=None).values_list("due_at", flat=True)
    assert sorted((each - timezone.now()).days for each in due) == [1, 1, 1, 2, 2, 2, 3, 3, 3]
