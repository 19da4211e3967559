import json
import shutil
import socket
import time
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.request import urlopen

import psycopg
import pytest
from websockets.exceptions import InvalidStatus

from tests import migrated
from tests.bots.test_served import children
from tests.faults.straining import eventually, full_disk
from tests.script import Script
from tests.services.servers import PostgreSQL, Redis
from tests.site import Cluster, Site


def a_move_due(site, prefix=""):
    """The mover, the other player, the match's path and a legal move."""
    players = [Script(site, prefix + name) for name in ("north", "south")]
    path = players[0].post("/games/soluna/tables/", pace="60+0").location
    players[1].post(f"{path}join/")
    mover, waiter = sorted(players, key=lambda player: not player.get(path).version)
    page = mover.get(path)
    return mover, waiter, path, {"move": page.moves[0], "version": page.version}


def is_refused_kindly(answer):
    return answer.status == 503 and "cannot read or save" in answer.text and ".css" in answer.text


def test_a_full_disk_is_explained_and_the_move_counts_afterwards(site):
    mover, waiter, path, move = a_move_due(site)
    with mover.socket(path) as connection, full_disk(site):
        connection.send(json.dumps(move))
        assert "refused" in connection.recv(20)
        assert is_refused_kindly(mover.post(f"{path}move/", **move))
        eventually(lambda: mover.get("/healthz").status == 503)
    assert mover.get("/healthz").status == 200
    assert mover.post(f"{path}move/", **move).status == 302
    assert waiter.get(path).version


def test_an_idle_site_notices_a_full_disk(site):
    visitor = Script(site)
    with full_disk(site):
        eventually(lambda: visitor.get("/healthz").status == 503)
    assert visitor.get("/healthz").status == 200


def stop_while_busy(web, thinker):
    north = Script(web, "leaver")
    with ExitStack() as stack:
        path = north.post("/games/yellowhouse/tables/", bot=3).location
        for place in (path, path, path):
            stack.enter_context(north.socket(place))
        download = stack.enter_context(socket.create_connection(("127.0.0.1", web.port), 20))
        download.sendall(b"GET /static/large.bin HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        assert download.recv(12).endswith(b"200")
        if (page := north.get(path)).version:
            north.post(f"{path}move/", move=page.moves[0], version=page.version)
        eventually(lambda: children(thinker))
        for process in {web, thinker}:
            earlier, began = process.output, time.monotonic()
            assert process.stop() == 0
            assert time.monotonic() - began < 5
            assert process.output.removeprefix(earlier) == "Stopped.\n"


def add_a_large_file(site, collected):
    """Among files that are collected already, or the start would clear it away."""
    shutil.copytree(collected.data_dir / "static", site.data_dir / "static")
    with (site.data_dir / "static/large.bin").open("wb") as file:
        file.truncate(64 * 1024 * 1024)


def test_sigterm_stops_a_busy_site(tmp_path, site):
    own = Site(tmp_path)
    add_a_large_file(own, site)
    own.start()
    try:
        stop_while_busy(own, own)
    finally:
        own.kill()


@pytest.fixture(scope="module")
def large(tmp_path_factory, _shared_site):
    with PostgreSQL(durable=False) as postgres, Redis() as redis:
        urls = {"DATABASE_URL": migrated.postgresql(postgres), "REDIS_URL": redis.url}
        cluster = Cluster(tmp_path_factory.mktemp("large"), webs=1, **urls)
        add_a_large_file(cluster.webs[0], _shared_site)
        with cluster:
            yield cluster, postgres, redis


def test_a_stopped_database_is_explained_and_all_recovers(large):
    cluster, postgres, _ = large
    (web,) = cluster.webs
    mover, waiter, path, move = a_move_due(web)
    postgres.stop()
    for _ in range(30):
        assert is_refused_kindly(mover.post(f"{path}move/", **move))
    with pytest.raises(HTTPError) as refused:
        urlopen(web.url + path)
    with refused.value as answer:
        assert (answer.status, answer.headers["Retry-After"]) == (503, "3")
    assert mover.get("/healthz").status == 503
    with pytest.raises(InvalidStatus):
        mover.socket(path).close()
    eventually(lambda: "Cannot read or store data" in cluster.workers[0].output)
    postgres.start()

    eventually(lambda: mover.get("/healthz").status == 200)
    assert mover.post(f"{path}move/", **move).status == 302
    against_bot = waiter.post("/games/teatime/tables/", bot=1).location
    for _ in range(3):  # The worker's lanes are back if the bot answers.
        page = eventually(lambda: (page := waiter.get(against_bot)).version and page)
        waiter.post(f"{against_bot}move/", move=page.moves[0], version=page.version)
    assert "Traceback" not in cluster.output
    assert cluster.output.count("Cannot read or store data") < 15, cluster.output


def test_a_postgresql_that_can_write_no_new_file_counts_as_down(large):
    cluster, postgres, _ = large
    mover, _, path, move = a_move_due(cluster.webs[0], "cramped-")
    with psycopg.connect(postgres.url(), autocommit=True) as server:
        # As near to a full disk as a test can come without the right to mount one.
        server.execute("ALTER SYSTEM SET temp_file_limit = 0")
        server.execute("SELECT pg_reload_conf()")
        try:
            eventually(lambda: mover.get("/healthz").status == 503)
            assert is_refused_kindly(mover.post(f"{path}move/", **move))
        finally:
            server.execute("ALTER SYSTEM RESET temp_file_limit")
            server.execute("SELECT pg_reload_conf()")
    eventually(lambda: mover.get("/healthz").status == 200)
    eventually(lambda: mover.post(f"{path}move/", **move).status == 302)


def test_without_redis_a_move_counts_and_its_board_can_be_fetched(large):
    cluster, _, redis = large
    mover, waiter, path, move = a_move_due(cluster.webs[0], "far-")
    redis.kill()
    assert mover.post(f"{path}move/", **move).status == 302
    assert waiter.get(path).version
    redis.start()

    def listens():
        try:
            return waiter.socket(path)
        except InvalidStatus:
            return None

    with eventually(listens) as connection:
        mover.post(f"{path}give-time/")
        eventually(lambda: json.loads(connection.recv(20))["kind"] == "board")


def test_sigterm_stops_a_busy_web_process_and_worker(large):
    cluster, _, _ = large
    stop_while_busy(cluster.webs[0], cluster.workers[0])
