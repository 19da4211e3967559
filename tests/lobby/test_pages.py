import pytest

from tests.playing import client_of, start

pytestmark = pytest.mark.django_db


def test_a_visitor_sees_each_game_and_one_way_to_start(client):
    page = client.get("/").text
    assert page.count('class="game-card"') == 3
    assert "2 to 4 players" in page
    assert page.count("Play a bot</button>") == 3


def test_own_matches_come_before_the_games():
    match = start()
    page = client_of("north").get("/").text
    assert page.index(f"own-{match.code}") < page.index("game-card")


def test_a_game_page_leads_to_its_rules_and_lesson(client):
    page = client.get("/games/soluna/").text
    assert '"/games/soluna/rules/"' in page
    assert '"/games/soluna/lesson/"' in page
