from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool

import pytest
from django.test import Client

from boardgames.accounts.models import Policy
from boardgames.puzzles import choosing, stock, streaks
from boardgames.puzzles.models import Puzzle
from boardgames.schedule import pools
from games.puzzling import puzzle_games
from tests.puzzles.solver import Page

NEXT = "/puzzles/next/?game=soluna&grade=1"


@pytest.mark.usefixtures("short_searches")
def test_nothing_is_searched_for_until_someone_asks(client, work):
    assert 'href="/puzzles/"' in client.get("/").text
    assert work == []
    client.get("/puzzles/")
    assert work == ["search"]


def test_the_stock_fills_and_then_the_searching_stops(client, work):
    for _ in range(6):
        client.get(NEXT)
    assert Puzzle.objects.filter(grade=1, in_stock=True).count() == stock.STOCK
    work.clear()
    client.get(NEXT)
    assert work == []
    unseen = Puzzle.objects.filter(in_stock=True).first()
    assert client.get(unseen.get_absolute_url()).status_code == 404


def test_a_solver_gets_no_puzzle_twice_and_can_skip(client):
    urls = [Page.of(client, grade=1).solve().url for _ in range(3)]
    assert len(set(urls)) == 3
    other = Page.of(Client(), grade=1)
    assert other.url == urls[0]
    assert Page(other.client, other.response.context["next_url"]).url == urls[1]


@pytest.mark.usefixtures("short_searches")
def test_a_full_shelf_grows_no_more(client, monkeypatch):
    monkeypatch.setattr(choosing, "MOST_ON_A_SHELF", 1)
    Page.of(client, grade=1).solve()
    assert "You have tried every puzzle" in client.get(NEXT, follow=True).text


@pytest.mark.usefixtures("short_searches")
def test_the_daily_puzzle_is_everyones_until_midnight_and_games_take_turns(client, time):
    first = Page(client, "/puzzles/daily/").puzzle
    time.passes(hours=11, minutes=59)
    assert Page(Client(), "/puzzles/daily/").puzzle == first
    slugs = {first.slug}
    for _ in puzzle_games()[1:]:
        time.passes(minutes=1 if len(slugs) == 1 else 24 * 60)
        slugs.add(Page(client, "/puzzles/daily/").puzzle.slug)
    assert slugs == {game.slug for game in puzzle_games()}


def test_a_day_that_is_set_keeps_its_puzzle_when_another_games_turn_falls_on_it(client, time):
    puzzle = Page.of(client, grade=1).puzzle
    while choosing.daily_shelf(streaks.today()).game == puzzle.game:
        time.passes(days=1)
    Puzzle.objects.filter(pk=puzzle.pk).update(day=streaks.today())
    assert Page(client, "/puzzles/daily/").puzzle == puzzle


@pytest.mark.parametrize(
    "damage", [{"snapshot_format": 0}, {"snapshot": '{"turn": []}'}, {"solutions": ["?"]}]
)
def test_a_puzzle_that_no_longer_reads_is_dropped(client, damage):
    old = Page.of(client)
    Puzzle.objects.update(**damage)
    assert Page.of(client).solve().url != old.url
    assert "No such puzzle" in client.get(old.url).text


def test_a_slow_search_is_asked_for_once_and_a_killed_one_again(client, monkeypatch):
    pending = []
    with monkeypatch.context() as patch:
        patch.setattr(stock, "PATIENCE_SECONDS", 0)
        patch.setattr(pools.background, "submit", lambda *_: pending.append(Future()) or pending[0])
        responses = [client.get(NEXT) for _ in range(3)]
    assert all("Finding a puzzle" in each.text and each["Refresh"] for each in responses)
    assert len(pending) == 1
    pending[0].set_exception(BrokenProcessPool())
    assert Page.of(client, grade=1).phase == "move"


@pytest.mark.parametrize(
    "query", ["", "game=chess&grade=1", "game=%00&grade=1", "game=soluna&grade=" + "9" * 50]
)
@pytest.mark.usefixtures("short_searches")
def test_a_bad_choice_leads_back_to_the_list(client, query):
    assert "no valid game" in client.get(f"/puzzles/next/?{query}", follow=True).text


def test_a_huge_number_is_no_puzzle(client):
    assert client.get(f"/puzzles/{'9' * 50}/").status_code == 404


@pytest.mark.usefixtures("short_searches")
def test_nobody_is_led_to_a_puzzle_of_a_game_that_is_off(client):
    first = Page(client, "/puzzles/daily/").puzzle
    Policy(games_off=[first.slug]).save()
    assert first.game.title not in client.get("/puzzles/").text
    assert Page(client, "/puzzles/daily/").puzzle.slug != first.slug
    asked = client.get(f"/puzzles/next/?game={first.slug}&grade=1", follow=True)
    assert "is switched off" in asked.text
    assert client.get(first.get_absolute_url()).status_code == 200


def test_with_every_game_off_there_are_no_puzzles(client):
    Policy(games_off=[game.slug for game in puzzle_games()]).save()
    assert "No game on this site has puzzles." in client.get("/puzzles/daily/", follow=True).text
