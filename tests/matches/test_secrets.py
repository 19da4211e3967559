"""No byte sent to a viewer depends on what that viewer may not know."""

import re

import msgspec
import pytest
from django.test import Client

from boardgames.matches.models import Match
from boardgames.matches.pages.drawing import draw_board
from boardgames.matches.scene import Scene
from boardgames.realtime import broadcast
from games.position import Event, Position
from tests.playing import HTMX, client_of, move, player, start

pytestmark = pytest.mark.django_db

KNOWN, HIDDEN, OTHER_HIDDEN = "MMMIIIPPPSSS", "MMMMIIIIPPSS", "MMIIPPPPSSSS"


@pytest.fixture
def all_that_is_sent(monkeypatch):
    def collect(deal, gift, viewer):
        Match.objects.all().delete()
        scenes = []
        monkeypatch.setattr("boardgames.matches.playing.chance.randrange", lambda count: 0)
        monkeypatch.setattr("boardgames.matches.models.get_random_string", lambda *_: "same")
        monkeypatch.setattr(Position, "draw_deal", lambda *_: Event(None, deal))
        monkeypatch.setattr(
            broadcast,
            "after_commit",
            lambda topic, kind, body=b"": kind == "scene" and scenes.append(body),
        )
        match = move(start("yellowhouse"), gift, seat=1)
        client = client_of(viewer) if viewer else Client()
        url = match.get_absolute_url()
        responses = [
            client.get(url),
            client.get(url, headers=HTMX),
            client.get(f"{url}record.json"),
            client.post(f"{url}move/", {"move": "pass", "version": ""}, headers=HTMX),
        ]
        decoded = [msgspec.json.decode(body, type=Scene) for body in scenes]
        user_id = player(viewer).pk if viewer else None
        pushed = [draw_board(scene, scene.seat_of(user_id)) for scene in decoded]
        assert len(pushed) == 2
        fetched = [re.sub(r'value="\w{64}"', "", response.text) for response in responses]
        return [*fetched, *pushed]

    return collect


@pytest.mark.parametrize("viewer", ["north", "onlooker", None])
def test_the_opponents_hand_and_gift_change_no_byte(all_that_is_sent, viewer):
    one = all_that_is_sent(f"{KNOWN}/{HIDDEN}", "give money money", viewer)
    assert one == all_that_is_sent(f"{KNOWN}/{OTHER_HIDDEN}", "give passion skill", viewer)


@pytest.mark.parametrize("viewer", ["onlooker", None])
def test_a_spectator_learns_neither_hand(all_that_is_sent, viewer):
    one = all_that_is_sent(f"{KNOWN}/{HIDDEN}", "give money money", viewer)
    assert one == all_that_is_sent(f"{HIDDEN}/{OTHER_HIDDEN}", "give skill skill", viewer)


def test_a_players_own_hand_does_change_what_they_are_sent(all_that_is_sent):
    one = all_that_is_sent(f"{KNOWN}/{HIDDEN}", "give money money", "south")
    assert one != all_that_is_sent(f"{KNOWN}/{OTHER_HIDDEN}", "give money money", "south")
