import json
import resource
import socket
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.faults.straining import eventually, limited
from tests.script import Script


@pytest.fixture
def north(capped_site):
    return Script(capped_site, "north")


@pytest.fixture
def path(north):
    return north.post("/games/soluna/tables/").location


def close_code(connection):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            connection.recv(20)
    return closed.value.rcvd and closed.value.rcvd.code


def opens(visitor, path):
    with suppress(InvalidStatus), visitor.socket(path):
        return True
    return False


def test_a_burst_of_messages_is_answered_and_a_flood_is_closed(north, path):
    with north.socket(path) as connection:
        for _ in range(500):
            connection.send("ping")
        assert {json.loads(connection.recv(20))["kind"] for _ in range(500)} == {"pong"}
        with suppress(ConnectionClosed):
            for _ in range(2000):
                connection.send("ping")
        assert close_code(connection) == 1008
    assert opens(north, path)


def test_an_oversized_message_closes_its_socket(north, path):
    with north.socket(path) as connection:
        connection.send("x" * 4096)
        connection.send("ping")
        assert "pong" in connection.recv(20)
        connection.send("x" * 4097)
        assert close_code(connection) in (1009, None)


def test_a_player_has_fifty_sockets_and_gets_them_back(north, path, capped_site):
    with ExitStack() as stack:
        for _ in range(50):
            stack.enter_context(north.socket(path))
        assert not opens(north, path)
        assert opens(Script(capped_site, "south"), path)
    eventually(lambda: opens(north, path))


class TestWithALogOfItsOwn:
    @pytest.fixture
    def site(self, new_site):
        return new_site

    def test_sockets_are_refused_while_there_are_still_files_for_pages(self, path, capped_site):
        visitor, earlier = Script(capped_site), capped_site.output
        with limited(capped_site, resource.RLIMIT_NOFILE, 160), ExitStack() as stack:
            with pytest.raises(InvalidStatus, match="503"):  # noqa: PT012
                for _ in range(120):
                    stack.enter_context(visitor.socket(path))
            assert visitor.get(path).status == 200
            for _ in range(60):
                last = stack.enter_context(
                    socket.create_connection(("127.0.0.1", capped_site.port), 20)
                )
            assert last.recv(1) == b""
        assert opens(visitor, path)
        assert capped_site.output == earlier


def test_a_client_that_never_reads_is_cut_off(north, capped_site):
    south = Script(capped_site, "south")
    path = north.post("/games/yellowhouse/tables/", pace="3600+0").location
    south.post(f"{path}join/")
    with socket.socket() as wire:
        # Small buffers and segments, or the system would first take in megabytes.
        wire.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        wire.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 256)
        wire.settimeout(20)
        wire.connect(("127.0.0.1", capped_site.port))
        wire.sendall(
            f"GET /ws{path} HTTP/1.1\r\nHost: 127.0.0.1:{capped_site.port}\r\n"
            f"Cookie: {north.headers['Cookie']}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        assert wire.recv(12).endswith(b"101")
        for _ in range(400):
            assert north.post(f"{path}give-time/").status == 302  # Each sends a board.
            if wire.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
                break
        else:
            pytest.fail("The site still keeps boards for it.")


def test_a_player_has_twenty_open_tables(north):
    answers = [north.post("/games/soluna/tables/") for _ in range(21)]
    assert [answer.status for answer in answers] == [302] * 20 + [429]
    assert "You already wait at 20 tables" in answers[-1].text


def test_a_huge_body_is_refused_before_it_is_sent(capped_site):
    with socket.create_connection(("127.0.0.1", capped_site.port), 20) as wire:
        wire.sendall(b"POST / HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9000000000\r\n\r\n")
        assert wire.recv(12).endswith(b"413")
