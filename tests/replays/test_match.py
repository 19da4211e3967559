import html
import re
from dataclasses import replace

import pytest

from boardgames.lobby import tables
from boardgames.matches import finishing
from boardgames.replays import panels
from games.record import read_record
from tests.playing import HTMX, client_of, move, open_table, player, start

pytestmark = pytest.mark.django_db


def resigned(slug="soluna", moves=3):
    match = start(slug)
    for _ in range(moves):
        match = move(match)
    finishing.resign(match.code, player("north"))
    return f"/matches/{match.code}/replay/"


def part(response, name):
    return html.unescape(re.search(rf'id="{name}"[^>]*>(.*?)</p>', response.text, re.DOTALL)[1])


def test_plain_links_lead_through_every_step_to_the_result(client):
    page = client.get(resigned())
    for event in (1, 2, 3):
        assert f'id="board" data-event="{event}"' in page.text
        assert "resigned" not in part(page, "prompt-text")
        page = client.get(html.unescape(re.search(r'id="next" href="([^"]*)"', page.text)[1]))
    assert "north resigned. south wins." in part(page, "prompt-text")


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_a_match_in_play_has_no_replay_even_for_its_players(client, headers):
    match = start("yellowhouse")
    for visitor in (client, client_of("north")):
        page = visitor.get(f"/matches/{match.code}/replay/?event=1&seat=1", headers=headers)
        assert page.status_code == 409
        assert "once it is over" in page.text
        assert 'id="table"' not in page.text


def test_a_table_that_never_started_says_so(client):
    match = open_table()
    tables.leave(match.code, player("north"))
    assert "never started" in client.get(f"/matches/{match.code}/replay/").text


@pytest.mark.parametrize("event", ["0", "5", "-1", "x", "\0", "²", "9" * 5000], ids=range(7))
def test_a_step_that_does_not_exist_is_named(client, event):
    assert "steps 1 to 4" in part(client.get(resigned(), {"event": event}), "aside")


def test_a_seat_that_does_not_exist_is_named(client):
    assert "no such seat" in part(client.get(resigned("yellowhouse"), {"seat": "2"}), "aside")


def test_each_seat_sees_only_its_own_hand(client):
    path = resigned("yellowhouse")
    record = client.get(path.replace("replay/", "record.json")).content
    first = read_record(record)
    position, board = next(first.steps()).position, first.game.board
    seen = {seat: part(client.get(path, {"seat": seat}), "read-out") for seat in ("", 0, 1)}
    assert len(set(seen.values())) == 3
    assert seen[""] == board.read_out(position.view(None, reveal=True), first.players)
    for seat in (0, 1):
        assert seen[seat] == board.read_out(position.view(seat), first.players)


def test_only_a_game_with_secrets_offers_seats(client):
    assert 'id="viewpoints"' in client.get(resigned("yellowhouse")).text
    assert 'id="viewpoints"' not in client.get(resigned("teatime")).text


def test_a_panel_and_each_steps_comment_are_drawn_for_a_stored_match_and_never_for_an_upload(
    client, monkeypatch
):
    monkeypatch.setattr(panels.side, "_registered", [])
    monkeypatch.setattr(panels, "annotators", [])
    panels.side.register(lambda request, frame: None)
    panels.side.register(
        lambda request, frame: ("replays/comment.html", {"frame": {"comment": "soluna@side"}})
    )
    panels.annotator(lambda request, frame: replace(frame, comment=f"soluna@{frame.event}"))
    path = resigned()
    page = client.get(path).text
    assert "soluna@1" in page
    assert "soluna@side" in page
    step = client.get(path, {"event": 3}, headers=HTMX).text
    assert "soluna@3" in step
    assert "<html" not in step
    record = client.get(path.replace("replay/", "record.json")).text
    uploaded = client.post("/replays/", {"text": record}, follow=True).text
    assert 'id="table"' in uploaded
    assert "soluna@" not in uploaded
