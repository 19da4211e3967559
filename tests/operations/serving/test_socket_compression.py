import json
import zlib
from contextlib import contextmanager
from random import Random
from unittest.mock import Mock

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.sync.client import connect

from boardgames.operations.serving.socket_compression import CompressingSocket
from boardgames.realtime.compression import PREPARE, Compression
from tests.script import Script

PATIENCE = 30


class Listener:
    """A socket that offers compression as a browser does, and notes each frame as it came."""

    def __init__(self, connection):
        self.connection, self.frames = connection, []
        (deflate,) = connection.protocol.extensions
        decode = deflate.decode

        def note(frame, **limits):
            if frame.opcode.name == "TEXT":
                self.frames.append(frame)
            return decode(frame, **limits)

        deflate.decode = note

    def hear(self, kind):
        while True:
            message, frame = json.loads(self.connection.recv(PATIENCE)), self.frames.pop(0)
            if message["kind"] == kind:
                return message, frame


@contextmanager
def listening(visitor, path):
    with visitor.socket(path) as connection:
        yield Listener(connection)


@pytest.fixture
def players(site):
    return Script(site, "north"), Script(site, "south")


def start(players, slug="yellowhouse"):
    path = players[0].post(f"/games/{slug}/tables/", pace="600+5").location
    players[1].post(f"{path}join/")
    return path


def move(players, path, random=None):
    for player in players:
        if (page := player.get(path)).version:
            chosen = random.choice(page.moves) if random else page.moves[0]
            assert player.post(f"{path}move/", move=chosen, version=page.version).status == 302
            return


def inflated_alone(frame):
    return json.loads(zlib.decompressobj(-zlib.MAX_WBITS).decompress(frame.data))


@pytest.mark.parametrize("slug", ["soluna", "teatime", "yellowhouse"])
def test_a_players_later_boards_cost_a_small_part_of_their_size(players, slug):
    path, random, sent, drawn = start(players, slug), Random(0), [], []
    with listening(players[0], path) as listener:
        for _ in range(8):
            move(players, path, random)
            board, frame = listener.hear("board")
            sent.append(len(frame.data))
            drawn.append(len(board["html"]))
    assert sum(sent[1:]) < sum(drawn[1:]) / 12


def test_a_spectators_boards_are_compressed_with_no_context(site, players):
    path = start(players)
    with listening(Script(site), path) as listener:
        for _ in range(3):
            move(players, path)
            board, frame = listener.hear("board")
            assert inflated_alone(frame) == board
            assert len(frame.data) < len(board["html"]) / 3


def test_what_an_opponent_writes_is_never_compressed_with_a_hand(players):
    path = start(players)
    with listening(players[0], path) as listener:
        players[1].post(f"{path}chat/", text="guessing at sunflowers")
        assert not listener.hear("chat")[1].rsv1
        move(players, path)
        board, frame = listener.hear("board")
    assert frame.rsv1
    assert "guessing" not in board["html"]


@pytest.mark.parametrize("size", [4097, 4098, 1_000_000])
def test_the_limit_on_a_message_holds_after_it_is_inflated(players, size):
    with listening(players[0], start(players)) as listener:
        listener.connection.send("x" * 4096)
        listener.connection.send("ping")
        assert not listener.hear("pong")[1].rsv1
        listener.connection.send("x" * size)  # At most 1,000 bytes on the wire.
        with pytest.raises(ConnectionClosed):  # noqa: PT012
            listener.connection.send("ping")
            listener.hear("pong")


@pytest.mark.parametrize(
    "offer", [None, {"server_no_context_takeover": True}, {"server_max_window_bits": 10}]
)
def test_a_client_with_no_room_for_the_context_gets_plain_boards(site, players, offer):
    path, url = start(players), f"{site.socket_url}/ws"
    offers = offer and [ClientPerMessageDeflateFactory(**offer)]
    options = {"additional_headers": players[0].headers, "proxy": None, "compression": None}
    with connect(url + path, extensions=offers, **options) as connection:
        assert not connection.protocol.extensions
        move(players, path)
        while json.loads(connection.recv(PATIENCE))["kind"] != "board":
            pass


class TestOneSocket:
    @pytest.fixture
    def socket(self):
        socket = CompressingSocket()
        socket.state, socket.websocket_extensions_in_use = socket.STATE_OPEN, ["deflate"]
        socket.sendFrame = Mock()
        return socket

    def test_only_a_message_that_asks_for_a_context_makes_one(self, socket):
        socket.handle_reply({"text": "a board", "compression": Compression.ALONE})
        assert socket.context is None
        socket.handle_reply({"text": "a board", "compression": Compression.IN_CONTEXT})
        assert socket.context is not None

    def test_the_two_kinds_of_message_can_follow_each_other(self, socket):
        client = zlib.decompressobj(-zlib.MAX_WBITS)
        for text, compression in [
            ("the first board of a player", Compression.IN_CONTEXT),
            ("what everybody is sent", Compression.ALONE),
            ("the next board of a player", Compression.IN_CONTEXT),
        ]:
            socket.handle_reply({"text": text, "compression": compression})
            payload = socket.sendFrame.call_args.args[1]
            assert client.decompress(payload + b"\x00\x00\xff\xff").decode() == text

    @pytest.mark.parametrize("prepared", ["the second board", "a board that was never stored"])
    def test_preparing_a_message_sends_nothing_and_keeps_the_client_in_step(self, socket, prepared):
        client, in_context = zlib.decompressobj(-zlib.MAX_WBITS), Compression.IN_CONTEXT
        for sent, text in enumerate(["the first board", "the second board", "the third board"]):
            socket.handle_reply({"type": PREPARE, "text": prepared, "compression": in_context})
            assert socket.sendFrame.call_count == sent
            socket.handle_reply({"text": text, "compression": in_context})
            payload = socket.sendFrame.call_args.args[1]
            assert client.decompress(payload + b"\x00\x00\xff\xff").decode() == text
