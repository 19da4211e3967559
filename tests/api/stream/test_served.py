"""Streams on the real server. tests/services has them behind proxies and across processes."""

import json
import select
import socket
from contextlib import ExitStack
from http.client import HTTPResponse
from pathlib import Path

import pytest

from boardgames.api.stream import room
from boardgames.operations.serving import intake
from tests.api.stream.client import next_line, opening, streaming
from tests.faults.straining import eventually
from tests.operations.serving.test_shares import answered, sent, sql, status, table
from tests.site import Site

PROGRAMS = """
from boardgames.accounts.models import User
from boardgames.matches import starting
from boardgames.tokens import issuing
from django.db import transaction
from games.registry import get_game
with transaction.atomic():
    players = [User.objects.create_user(f"program-{letter}") for letter in "abcdefghjk"]
    for _ in range(150):
        seats = dict(enumerate(players[-2:]))
        starting.start(get_game("soluna"), seats, starting.Terms(), origin="pairing")
    print(*[issuing.issue(player, "test") for player in players])
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The last two of its `tokens` have many matches."""
    settings = "tests.api.stream.settings"
    site = Site(tmp_path_factory.mktemp("stream"), DJANGO_SETTINGS_MODULE=settings)
    site.start()
    site.tokens = site.python(PROGRAMS).split()
    yield site
    if site.running:
        site.kill()
    assert "Traceback" not in site.output


def request(method, route, token, body="", length=None):
    return (
        f"{method} /api/v1/{route} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
        f"Content-Length: {length or len(body)}\r\n\r\n{body}"
    ).encode()


def json_answer(wire):
    with HTTPResponse(wire) as answer:
        answer.begin()
        assert answer.getheader("Content-Type").startswith("application/json")
        return answer.status, json.load(answer)


def ask(site, *parts, **named):
    with sent(site, [request(*parts, **named)]) as [wire]:
        return json_answer(wire)


def is_online(site, name):
    query = (
        "SELECT 1 FROM matches_presence JOIN accounts_user player ON player.id = user_id"
        " WHERE username = ? AND until > strftime('%Y-%m-%d %H:%M:%f', 'now')"
    )
    return bool(sql(site, query, name))


def test_a_move_of_the_sites_bot_is_told(site):
    token = site.tokens[0]
    with streaming(site.port, token) as stream:
        assert opening(stream) == []
        assert stream.getheader("Content-Type") == "application/x-ndjson"
        assert ask(site, "POST", "tables", token, '{"game": "soluna", "bot": 1}')[0] < 300
        for _ in range(2):
            while not (match := next_line(stream)["match"])["legal"]:
                pass
            move = json.dumps({"move": match["legal"][0], "version": match["version"]})
            assert ask(site, "POST", f"matches/{match['id']}/move", token, move)[0] == 200
    eventually(lambda: not is_online(site, "program-a"))


def test_a_client_that_stops_reading_is_cut_off(site):
    with socket.socket() as stalled, streaming(site.port, site.tokens[-2]) as reading:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        stalled.connect(("127.0.0.1", site.port))
        stalled.sendall(request("GET", "stream", site.tokens[-1]))
        assert len(opening(reading)) == 150
        eventually(lambda: is_online(site, "program-k"))
        eventually(lambda: not is_online(site, "program-k"))
        assert is_online(site, "program-j")


def test_the_servers_own_refusals_are_json(site):
    refused, refusal = ask(site, "POST", "tables?a=b", site.tokens[0], length=10**8)
    assert (refused, refusal["code"]) == (413, "too_large")


def test_an_open_streams_request_takes_no_room_from_others(site):
    body = " " * 1_000_000
    with ExitStack() as stack:
        for _ in range(intake.MOST_BYTES // len(body) + 1):
            [wire] = stack.enter_context(
                sent(site, [request("GET", "stream", site.tokens[5], body)])
            )
            assert status(wire) == 200


def test_a_flood_of_programs_moves_holds_up_neither_a_person_nor_another_token(site, tmp_path):
    mover, path = table(site, "flood")
    gate, body = tmp_path / "gate", '{"move": "a", "version": "b"}'
    flood = [request("POST", f"matches/none/move?hold={gate}", site.tokens[1], body)] * 30
    other = request("POST", f"matches/none/move?hold={gate}", site.tokens[2], body)
    try:
        with sent(site, flood) as wires:
            refused, refusal = json_answer(eventually(lambda: answered(wires))[0])
            assert (refused, refusal["code"]) == (429, "busy")
            assert ask(site, "POST", "matches/none/move", site.tokens[2], body)[0] == 404
            with sent(site, [other] * 4) as held:
                page = mover.get(path)
                move = {"move": page.moves[0], "version": page.version}
                assert mover.post(f"{path}move/", **move).status == 302
                assert not answered(held)
    finally:
        gate.touch()


def test_open_streams_hold_no_thread_and_do_not_hold_up_a_stop(site):
    def threads():
        return len(list(Path(f"/proc/{site.process.pid}/task").iterdir()))

    with ExitStack() as stack:
        streams = [
            stack.enter_context(streaming(site.port, token))
            for token in site.tokens[3:5] * room.MOST_FOR_A_PLAYER
        ]
        assert all(opening(stream) == [] for stream in streams)
        assert threads() < len(streams) / 2
        with streaming(site.port, site.tokens[3]) as refused:
            assert (refused.status, refused.getheader("Retry-After")) == (429, "30")
            assert json.load(refused)["code"] == "too_many_streams"
        assert site.stop() == 0
        assert select.select([streams[0]], [], [], 0)[0]
