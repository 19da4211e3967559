"""Replays and reviews whose first event is a move."""

import re
from html import unescape

import pytest

from boardgames.boards.links import analysis_url
from boardgames.matches import finishing
from boardgames.matches.storage.records import record_of
from boardgames.reviews.rounds import rounds_of
from boardgames.reviews.story import story_of
from tests.playing import client_of, fresh, move, play_out, player, start
from tests.reviews.conftest import replay_of, review_of, reviewed

pytestmark = pytest.mark.django_db

# Only joining the two moons wins.
THIRD_ROUND = "S2M2M4C4.----.---- p1 1-1 to2"


def analysed(page):
    return unescape(re.search('id="analyse" href="([^"]*)"', page.text)[1])


def test_a_replay_and_its_upload_begin_at_the_position_and_lead_to_the_analysis_board(client):
    match = play_out(start(position=THIRD_ROUND))
    record = record_of(match)
    sent = client.get(f"/matches/{match.code}/record.json").text
    for address in (replay_of(match), client.post("/replays/", {"text": sent}).url):
        page = client.get(address)
        assert "The match starts from this position." in page.text
        assert "<span>Round 3</span>" in page.text
        assert analysed(page) == analysis_url(match.game, record.start())
        first = next(record.steps()).position
        assert analysed(client.get(address, {"event": 1})) == analysis_url(match.game, first)


def test_one_that_ended_before_a_move_shows_its_position(client):
    match = start(position=THIRD_ROUND)
    finishing.resign(match.code, player("north"))
    assert 'data-event="0"' in client.get(review_of(match), follow=True).text


def test_its_very_first_move_can_be_the_deciding_one():
    match = play_out(move(start(position=THIRD_ROUND), "a>b"))
    reviewed(fresh(match))
    client = client_of(match.seated[0].user)
    page = client.get(review_of(match), {"open": "deciding"}, follow=True)
    assert page.redirect_chain[0][0] == f"{review_of(match)}1/"
    assert "Round 3, move 1" in page.text
    assert "data-picked" in client.get(replay_of(match), {"event": 1, "better": 1}).text
    assert "You started from a winning position" in client.get(review_of(match)).text
    assert not rounds_of(story_of(match))[0].counts
