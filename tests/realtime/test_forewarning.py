"""A board is drawn while its move waits for the disk, and sent only once the move is stored."""

import asyncio
from unittest.mock import AsyncMock, Mock

import msgspec
import pytest

from boardgames.matches.live.consumers import MatchSocket
from boardgames.matches.scene import Scene
from boardgames.realtime import broadcast
from boardgames.realtime.hub import Hub
from boardgames.web.transactions import writing
from tests.playing import move, start


@pytest.fixture
def match(transactional_db):
    return start()


@pytest.fixture
def sent(match, monkeypatch):
    messages = []
    monkeypatch.setattr(broadcast, "_server_loop", Mock())
    monkeypatch.setattr(broadcast, "_send", lambda topic, message: messages.append(message))
    return messages


def waiting_socket(match):
    socket = MatchSocket()
    socket.user_id, socket.language = match.seated[1 - match.to_move[0]].user_id, "en"
    socket.send, socket.draw = AsyncMock(), Mock(wraps=socket.draw)
    return socket


def deliver(socket, messages):
    hub = Hub()
    for message in messages:
        asyncio.run(socket.hear(hub._notice(message["topic"], message["type"], message["body"])))


def test_the_awaited_board_is_drawn_once_and_before_the_commit(match, sent):
    socket = waiting_socket(match)
    move(match)
    assert [message["type"] for message in sent] == ["coming_scene", "scene"]
    deliver(socket, sent)
    assert (socket.draw.call_count, socket.send.call_count) == (1, 1)


def test_nothing_is_sent_ahead_of_the_commit(match, sent):
    socket = waiting_socket(match)
    move(match)
    deliver(socket, sent[:1])
    assert (socket.draw.call_count, socket.send.call_count) == (1, 0)


def test_a_board_drawn_for_a_move_that_was_undone_is_not_used(match, sent):
    socket = waiting_socket(match)
    with writing(), pytest.raises(ZeroDivisionError), writing():  # noqa: PT012
        move(match)
        raise ZeroDivisionError
    move(match, random=Mock(choice=lambda moves: moves[-1]))
    undone, _, stored = sent
    deliver(socket, [undone, stored])
    assert socket.draw.call_args.args[0] == msgspec.json.decode(stored["body"], type=Scene)
    assert socket.send.call_args.args[0] == socket.draw(*socket.draw.call_args.args)
