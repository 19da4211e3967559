"""On the real server, what one visitor does costs the others little."""

import select
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import pytest

from boardgames.operations.serving import handler, intake, queues
from tests.faults.straining import eventually
from tests.script import Script
from tests.site import Site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = "tests.operations.serving.holding_settings"
    site = Site(tmp_path_factory.mktemp("shares"), DJANGO_SETTINGS_MODULE=settings)
    site.start()
    yield site
    site.kill()
    assert "Traceback" not in site.output


@pytest.fixture
def gate(tmp_path):
    yield tmp_path / "gate"
    (tmp_path / "gate").touch()


def request(path, body="", cookie="", length=None):
    return (
        f"{'POST' if body or length else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Cookie: a={cookie}\r\nContent-Length: {length or len(body)}\r\n\r\n{body}"
    ).encode()


@contextmanager
def sent(site, requests):
    with ExitStack() as stack:
        wires = []
        for data in requests:
            wires.append(
                stack.enter_context(socket.create_connection(("127.0.0.1", site.port), 30))
            )
            wires[-1].sendall(data)
        yield wires


def status(wire):
    return int(wire.recv(12)[9:])


def answered(wires):
    poll = select.poll()
    for wire in wires:
        poll.register(wire, select.POLLIN)
    ready = dict(poll.poll(0))
    return [wire for wire in wires if wire.fileno() in ready]


def sql(site, query, *values):
    with closing(sqlite3.connect(site.database, timeout=20)) as database, database:
        return database.execute(query, values).fetchall()


def table(site, name):
    """The player who is to move, and the match's path."""
    players = Script(site, f"{name}-north"), Script(site, f"{name}-south")
    path = players[0].post("/games/soluna/tables/", pace="180+2").location
    players[1].post(f"{path}join/")
    return next(player for player in players if player.get(path).version), path


def test_logins_that_queue_hold_up_neither_a_page_nor_a_move(site, gate):
    mover, path = table(site, "logins")
    logins = [request(f"/accounts/login/?hold={gate}", "login=a&password=b", n) for n in range(80)]
    with sent(site, logins) as wires:
        time.sleep(handler.THREADS * queues.SLOW_SECONDS / 2)  # They take every thread they may.
        page = mover.get(path)
        assert mover.post(f"{path}move/", move=page.moves[0], version=page.version).status == 302
        assert not answered(wires)
        gate.touch()
        assert {status(wire) for wire in wires} == {403}  # They have no CSRF token.


def test_a_move_that_arrived_in_time_counts_however_long_it_waits(site, gate):
    mover, path = table(site, "late")
    page, code = mover.get(path), path.split("/")[2]
    move = {"move": page.moves[0], "version": page.version}

    def site_time():
        return sql(site, "SELECT at - downtime FROM matches_heartbeat")[0][0]

    with ThreadPoolExecutor() as pool:
        answer = pool.submit(mover.post, f"{path}move/?hold={gate}", **move)
        try:
            eventually(gate.with_suffix(".reached").exists)
            deadline = time.time() - sql(site, "SELECT downtime FROM matches_heartbeat")[0][0]
            sql(
                site,
                "UPDATE matches_match SET flag_at = ?1 + 1, deadlines = CASE to_move"
                " WHEN '[0]' THEN json_array(?1, NULL) ELSE json_array(NULL, ?1) END"
                " WHERE code = ?2",
                deadline,
                code,
            )
            eventually(lambda: site_time() > deadline + 3)
        finally:
            gate.touch()
    assert answer.result().status == 302
    assert sql(site, "SELECT status FROM matches_match WHERE code = ?", code) == [("playing",)]


def test_a_flood_of_pages_is_cut_short_and_leaves_threads_for_others(site, gate):
    other = Script(site)
    with sent(site, [request(f"/robots.txt?hold={gate}")] * (queues.MOST_WAITING + 20)) as wires:
        refused = eventually(lambda: answered(wires))[0].recv(4096, socket.MSG_PEEK)
        assert refused.startswith(b"HTTP/1.1 429")
        assert b"Retry-After: 3" in refused
        assert other.get("/").status == 200
        gate.touch()
        assert status(wires[0]) == 200
        eventually(lambda: len(answered(wires)) == len(wires))


def test_a_request_that_trickles_in_is_ended_at_its_deadline(site):
    starts = [b"GET /", b"GET / HTTP/1.1\r\nCookie: ", request("/", length=9999)]
    with sent(site, starts) as wires:
        for _ in range(200):
            for wire in set(wires) - set(answered(wires)):
                wire.sendall(b"x")
            if len(answered(wires)) == len(wires):
                break
            time.sleep(0.1)
        else:
            pytest.fail("They are still open.")
        assert [status(wire) for wire in wires] == [408] * 3


def test_the_deadline_spares_a_connection_between_requests_and_a_slow_answer(site, gate):
    data = request(f"/robots.txt?hold={gate}")
    with sent(site, [request("/robots.txt"), data[:9]]) as (idle, slow):
        time.sleep(0.2)
        slow.sendall(data[9:])
        time.sleep(3.5)
        gate.touch()
        assert b" 408 " not in idle.recv(65536)
        idle.sendall(request("/robots.txt"))
        assert (status(idle), status(slow)) == (200, 200)


def test_large_unfinished_requests_are_dropped_and_a_small_one_is_not(site):
    size, small = 1_000_000, request("/robots.txt")
    large = request("/", length=size + 1) + b"x" * size
    with sent(site, [small[:9], *[large] * (intake.MOST_WITH_LARGE // size + 2)]) as (
        first,
        *wires,
    ):
        first.sendall(small[9:])
        assert status(first) == 200
        assert status(eventually(lambda: answered(wires))[0]) == 429


def test_what_a_request_held_is_given_back(site):
    for _ in range(20):
        with sent(site, [request("/robots.txt", "x" * 1_000_000)]) as [wire]:
            assert status(wire) == 403
