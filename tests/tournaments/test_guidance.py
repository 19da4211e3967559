"""What keeps an organiser from searching, and a player from wondering."""

import re

import pytest
from django.test import Client

from tests.playing import client_of
from tests.tournaments.events import Event

pytestmark = pytest.mark.django_db


def screen(event):
    return Client().get(f"{event.url}screen/")


@pytest.mark.parametrize("wrong", [{"seats": 4}, {"game": []}, {"starts": "2001-01-01T19:00"}])
def test_a_wrong_term_is_linked_from_the_top_of_the_form(wrong):
    terms = {"name": "Friday", "game": "soluna"} | wrong
    page = client_of("host").post("/tournaments/", terms).text
    (field,) = re.findall(r'<a href="#(id_\w+)">', page)
    assert re.search(f'name="{next(iter(wrong))}"[^>]* id="{field}"', page)


def test_the_organiser_is_warned_of_a_link_that_no_phone_can_open(settings):
    settings.ALLOWED_HOSTS, settings.SITE_URL, settings.NETWORK_URL = ["*"], "", ""
    event = Event(0)

    def warned():
        page = event.organiser.get(event.url, headers={"Host": "127.0.0.1:8000"})
        return "only on this computer" in page.text

    assert warned()
    settings.NETWORK_URL = "http://club.test:8000"
    assert not warned()


def test_a_result_that_only_the_organiser_can_confirm_waits_at_their_desk():
    event = Event(3, boards="real")
    event.post("entrants", name="Aunt Rose")
    event.start()
    for number, table in enumerate(event.tables, 1):
        name = max(table["players"])
        event.post("report", name, round=1, table=number, places="1,2")
        alone = "once the organiser confirms" in client_of(name).get(event.url).text
        assert alone == ("Aunt Rose" in table["players"])
    (waiting,) = event.organiser.get(event.url).context["claimed"]
    assert waiting.seat_of(event.entrant("Aunt Rose"))


def test_a_player_sees_their_result_once_the_next_round_is_paired():
    event = Event(4).start()
    loser = event.tables[0]["players"][1]
    event.settle()
    advice = client_of(loser).get(event.url).context["advice"]
    assert advice.headline.startswith("Next round")
    assert advice.text == "Your points in round 1: 0. Your place so far: 3 of 4."


def test_a_knockouts_players_are_told_of_a_replay_and_a_loser_cannot_withdraw():
    event = Event(4, format="knockout", boards="real").start()
    event.post("result", round=1, table=1, places="1,1")
    assert "played again" in client_of(event.tables[0]["players"][0]).get(event.url).text
    winner, loser = event.tables[0]["players"]
    event.settle()
    assert f"{event.url}withdraw/" in client_of(winner).get(event.url).text
    assert f"{event.url}withdraw/" not in client_of(loser).get(event.url).text


def test_the_big_screen_shows_a_bracket_from_the_quarter_finals():
    event = Event(9, format="knockout", boards="real").start()
    assert "Quarter-finals" not in screen(event).text
    event.settle()
    assert [len(column) for column in screen(event).context["bracket"]] == [4, 2, 1]


def test_the_big_screen_invites_nobody_to_a_last_round():
    event = Event(4, rounds=2, boards="real").start()
    assert "Scan to enter" in screen(event).text
    event.settle()
    event.start()
    assert "Scan to follow" in screen(event).text


def test_nobody_is_on_the_podium_for_no_points():
    event = Event(4, boards="real").start()
    assert "gives 0 to each" in event.organiser.get(event.url).text
    event.post("result", round=1, table=1, places="1,2")
    event.post("end")
    assert [len(rows) for _rank, rows in screen(event).context["podium"]] == [1]
