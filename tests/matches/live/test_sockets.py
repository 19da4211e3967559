"""The match's socket, on a real daphne."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.script import Script


@pytest.fixture
def table(site):
    north, south = Script(site, "north"), Script(site, "south")
    path = north.post("/games/yellowhouse/tables/").location
    return north, south, path


def test_each_socket_is_sent_its_own_viewers_board(site, table):
    north, south, path = table
    with north.socket(path) as own, Script(site).socket(path) as watching:
        south.post(f"{path}join/")
        assert 'name="move"' in json.loads(own.recv(10))["html"]
        assert 'name="move"' not in json.loads(watching.recv(10))["html"]


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://127.0.0.1:1", "null"])
def test_another_origin_is_refused(table, origin):
    north, _, path = table
    with pytest.raises(InvalidStatus, match="403"):
        north.socket(path, origin=origin)


def test_logging_out_closes_the_socket(table):
    north, _, path = table
    with north.socket(path) as socket:
        north.post("/accounts/logout/")
        with pytest.raises(ConnectionClosed, match="4001"):
            socket.recv(10)


def test_an_oversized_message_closes_the_socket(table):
    north, _, path = table
    with north.socket(path) as socket:
        socket.send("ping")
        assert "pong" in socket.recv(10)
        socket.send("x" * 5000)
        with pytest.raises(ConnectionClosed):
            socket.recv(10)


def test_a_move_over_the_socket_is_checked_like_a_posted_one(site, table):
    north, south, path = table
    south.post(f"{path}join/")
    page = north.get(path)
    move = json.dumps({"move": page.moves[0], "version": page.version})
    illegal = json.dumps({"move": "pass", "version": page.version})

    def answer(player, text):
        with player.socket(path) as socket:
            socket.send(text)
            return json.loads(socket.recv(10))["kind"]

    for player, text in [(Script(site), move), (south, move), (north, illegal), (north, '{"a":')]:
        assert answer(player, text) == "refused"
    assert [answer(north, move), answer(north, move)] == ["board", "refused"]
