"""Whoever waits for something that is switched off is told."""

import pytest
from django.utils import timezone

from boardgames.accounts.models import Policy
from boardgames.lobby import due, seeking
from boardgames.lobby.models import Seek
from boardgames.matches.models import Status
from boardgames.matches.pace import Pace
from boardgames.realtime import broadcast
from games.registry import get_game
from tests.lobby.test_telling import bar, challenge, told
from tests.playing import HTMX, client_of, fresh, open_table, player, start

pytestmark = pytest.mark.usefixtures("time")


def test_a_game_that_goes_off_closes_its_tables_and_says_why():
    match, other = challenge(), open_table("teatime", "east")
    client_of("south").get(match.get_absolute_url())
    Policy(games_off=["soluna"]).save()
    assert (fresh(match).status, fresh(other).status) == (Status.CANCELLED, Status.WAITING)
    closed = "The challenge to Soluna has closed. Soluna is switched off on this site."
    assert told("north") == told("south") == [closed]


def test_a_game_that_goes_off_ends_its_queue_and_says_why():
    seeking.enter(get_game("soluna"), player("north"), Pace(180, 2))
    Policy(games_off=["soluna"]).save()
    assert not Seek.objects.exists()
    ended = "Soluna was switched off, so your search for an opponent has ended."
    assert bar("north") == [("You are no longer waiting", ended)]


def test_a_table_that_opened_just_after_the_switch_is_closed_too():
    Policy().save()
    match = open_table()
    Policy.objects.update(games_off=["soluna"])
    Policy.forget()
    due.end_waits_for_games_off(timezone.now())
    assert fresh(match).status == Status.CANCELLED


def test_open_pages_hear_of_a_switch_but_not_of_another_setting(monkeypatch):
    heard = []
    monkeypatch.setattr(broadcast, "after_commit", lambda *notice: heard.append(notice))
    Policy(name="Club").save()
    assert heard == []
    Policy(name="Club", guests_allowed=False).save()
    assert heard == [("everyone", "switches", b"")]


def test_an_open_chat_says_that_it_was_switched_off():
    path = f"{start().get_absolute_url()}chat/"
    Policy(chat_allowed=False).save()
    assert "Chat is switched off" in client_of("north").get(path, headers=HTMX).text
    assert client_of("east").get(path, headers=HTMX).status_code == 204


def test_a_message_that_came_too_late_is_handed_back():
    path = f"{start().get_absolute_url()}chat/"
    Policy(chat_allowed=False).save()
    assert (
        'value="see you at eight"'
        in client_of("north").post(path, {"text": "see you at eight"}).text
    )
