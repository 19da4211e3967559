"""Two web processes and two workers on PostgreSQL and Redis, behind nginx with TLS.

One file, so that a parallel run starts the cluster once.
"""

import html
import json
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from copy import copy
from random import Random
from secrets import token_hex
from threading import Barrier

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from boardgames.operations.cache import REST_SECONDS
from boardgames.settings.services import MOST_CONNECTIONS
from tests.api.stream.client import new_token, next_line, opening, streaming
from tests.script import PASSWORD
from tests.services.clients import PATIENCE, Client, eventually, hear, next_board
from tests.site import Site


def sql(cluster, query, *values):
    with psycopg.connect(cluster.webs[0].environment["DATABASE_URL"]) as connection:
        return connection.execute(query, values).fetchall()


def code_in(path):
    return path.split("/")[2]


def start(cluster, name, **terms):
    """A match between a player on each web process, and its path. The first is to move."""
    players = [Client(cluster, f"{name}{web}", web=web) for web in (0, 1)]
    path = players[0].post("/games/soluna/tables/", **terms).location
    assert players[1].post(f"{path}join/").status == 302
    return *sorted(players, key=lambda player: not player.get(path).version), path


def move(player, path):
    page = player.get(path)
    assert player.post(f"{path}move/", move=page.moves[0], version=page.version).status == 302


def close_code(socket):
    try:
        while True:
            socket.recv(PATIENCE)
    except ConnectionClosed as closed:
        return closed.rcvd.code


def lets_in(player, path):
    try:
        with player.socket(path):
            return True
    except InvalidStatus:
        return False


def refusal(cluster, folder, *arguments, **changes):
    """The one line with which a process on the cluster's database fails."""
    done = Site(folder, **cluster.webs[0].environment | changes).run(*arguments)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


@pytest.fixture(scope="module", autouse=True)
def running_out(_cluster):
    """A match with the shortest clock, which runs down while the other tests run."""
    first, second, path = start(_cluster, "slow", pace="15+0")
    with first.socket(path) as socket:
        for player in (first, second):
            move(player, path)
            board = next_board(socket)
        assert board.version
        yield path, socket


def test_processes_that_start_at_once_migrate_once_and_print_one_working_link(cluster):
    assert not sql(cluster, "SELECT 1 FROM django_migrations GROUP BY app, name HAVING count(*)>1")
    first, second = (re.search(r"/setup/\S+", web.output)[0] for web in cluster.webs)
    assert first == second
    for web in (0, 1):
        page = Client(cluster, web=web).get(first)
        assert page.status == 200
        style = re.search(r'href="(/static/[^"]+\.css)"', page.text)[1]
        assert Client(cluster, web=1 - web).get(style).status == 200


def test_a_whole_match_is_played_through_the_proxy(cluster):
    players = Client(cluster, "north"), Client(cluster, "south")
    assert "max-age" in players[0].response.getheader("Strict-Transport-Security")
    path = players[0].post("/games/soluna/tables/").location
    random = Random(0)
    # nginx takes the processes in turn, so these two sockets are on different ones.
    with players[0].socket(path) as north, players[1].socket(path) as south:
        players[1].post(f"{path}join/")
        played = 0
        boards = next_board(north), next_board(south)
        while any(board.version for board in boards):
            seat = 0 if boards[0].version else 1
            fields = {"move": random.choice(boards[seat].moves), "version": boards[seat].version}
            if played % 3:
                (north, south)[seat].send(json.dumps(fields))
            else:
                assert players[seat].post(f"{path}move/", **fields).status == 302
            played += 1
            boards = next_board(north), next_board(south)
    record = players[0].get(f"{path}record.json")
    assert record.status == 200
    assert played == moves_in(cluster, path) > 20


def moves_in(cluster, path):
    [(made,)] = sql(cluster, "SELECT moves_made FROM matches_match WHERE code = %s", code_in(path))
    return sum(made)


def test_a_move_and_presence_reach_the_other_process(cluster):
    mover, other, path = start(cluster, "present")
    with other.socket(path) as socket:
        socket.send("presence")
        with mover.socket(path):
            eventually(lambda: len(hear(socket, "presence")["seats"]) == 2)
            move(mover, path)
            assert next_board(socket).version
        eventually(lambda: len(hear(socket, "presence")["seats"]) == 1)


def test_wrong_passwords_are_counted_across_processes(cluster):
    Client(cluster, "forgetful")
    visitors = [Client(cluster, web=web) for web in (0, 1)]
    for attempt in range(10):
        visitors[attempt % 2].post("/accounts/login/", login="forgetful", password="wrong")
    for visitor in visitors:
        assert (
            "Too many"
            in visitor.post("/accounts/login/", login="forgetful", password=PASSWORD).text
        )


def test_limits_go_by_the_address_that_the_proxy_saw(cluster):
    Client(cluster, "exported")
    export = "/players/exported/matches.csv"
    visitor = Client(cluster, address="127.0.0.2")
    eventually(lambda: any(visitor.get(export).status == 429 for _ in range(10)))
    for web in (None, 0):
        claiming = Client(cluster, web=web, address="127.0.0.2", forwarded="192.0.2.1")
        assert claiming.get(export).status == 429
    assert Client(cluster, address="127.0.0.3").get(export).status == 200


def test_players_on_two_processes_are_paired_once(cluster):
    players = [Client(cluster, f"seeker{web}", web=web) for web in (0, 1)]
    places = [player.post("/games/soluna/pairing/", pace="180+2").location for player in players]

    found = [None, None]

    def both_are_sent_on():
        for n, player in enumerate(players):
            found[n] = found[n] or player.get(places[n]).location
        return all(found)

    eventually(both_are_sent_on)
    first, second = found
    assert first == second
    assert first.startswith("/matches/")
    seated = "SELECT 1 FROM matches_seat JOIN accounts_user u ON u.id = user_id WHERE username = %s"
    assert len(sql(cluster, seated, "seeker0")) == 1


def test_two_workers_answer_each_move_with_one_move_of_the_bots(cluster):
    player = Client(cluster, "learner")
    path = player.post("/games/soluna/tables/", bot=1).location
    page = eventually(lambda: (page := player.get(path)).version and page)
    before = moves_in(cluster, path)
    with player.socket(path) as socket:
        for _ in range(2):
            socket.send(json.dumps({"move": page.moves[0], "version": page.version}))
            page = eventually(lambda: (board := next_board(socket)).version and board)
    assert moves_in(cluster, path) == before + 4


def test_streams_cross_the_proxy_hear_a_worker_and_end_on_every_process(cluster):
    player = Client(cluster, "streamer")
    token, port = new_token(player), cluster.nginx.port
    # nginx takes the processes in turn.
    with streaming(port, token, player.tls) as here, streaming(port, token, player.tls) as there:
        assert opening(here) == opening(there) == []
        path = player.post("/games/soluna/tables/", bot=1).location
        for _ in range(2):
            for stream in (here, there):
                while not next_line(stream)["match"]["legal"]:
                    pass
            move(player, path)
        ((key,),) = sql(cluster, "SELECT max(id) FROM tokens_token")
        assert player.post(f"/accounts/tokens/{key}/revoke/").status == 302
        for stream in (here, there):
            assert json.loads(stream.read().splitlines()[-1])["code"] == "token_ended"


def test_streams_that_wait_hold_no_connection_to_the_database(cluster):
    player = Client(cluster, "listener", web=0)
    token = new_token(player)
    with ExitStack() as stack:
        for _ in range(MOST_CONNECTIONS + 1):
            assert opening(stack.enter_context(streaming(player.site.port, token))) == []
        assert player.get("/").status == 200


def test_a_ban_closes_the_players_sockets_on_every_process(cluster):
    player = Client(cluster, "rude", web=0)
    elsewhere = copy(player)
    elsewhere.site = cluster.webs[1]
    with player.socket("/lobby/") as here, elsewhere.socket("/lobby/") as there:
        cluster.workers[0].python(
            "from datetime import UTC, datetime\n"
            "from boardgames.accounts.models import User\n"
            "from boardgames.moderation.sanctioning import impose\n"
            "judge = User.objects.create_superuser('judge')\n"
            "player, until = User.objects.get(username='rude'), datetime(2999, 1, 1, tzinfo=UTC)\n"
            "impose(judge, player, 'ban', 'Insults', until=until)"
        )
        assert [close_code(here), close_code(there)] == [4001, 4001]
    assert not lets_in(elsewhere, "/lobby/")
    assert elsewhere.post("/games/soluna/tables/").status == 403


def at_once(*posts):
    """Each is a client, a path and fields. Returns the statuses."""
    barrier = Barrier(len(posts))

    def send(post):
        client, path, fields = post
        barrier.wait()
        return client.post(path, **fields).status

    with ThreadPoolExecutor(len(posts)) as pool:
        return list(pool.map(send, posts))


@pytest.fixture(scope="module")
def moderators(_cluster):
    """One on each web process."""
    pair = [Client(_cluster, f"warden{web}", web=web) for web in (0, 1)]
    query = "UPDATE accounts_user SET is_moderator = true WHERE username LIKE %s RETURNING id"
    sql(_cluster, query, "warden_")
    return pair


def reported(cluster, name):
    """A player with an open case, and the path of its page."""
    player, reporter = Client(cluster, name, web=0), Client(cluster, f"{name}-victim", web=1)
    assert reporter.post(f"/report/?player={name}", category="abuse").status == 302
    ((number,),) = sql(cluster, "SELECT id FROM accounts_user WHERE username = %s", name)
    return player, f"/moderation/players/{number}/"


def test_a_report_on_one_process_reaches_a_moderator_on_the_other(cluster, moderators):
    with moderators[0].socket("/lobby/") as socket:
        reported(cluster, "loud")
        hear(socket, "notification")
    assert json.loads(moderators[0].get("/moderation/waiting/").text)["count"]


def test_two_moderators_on_two_processes_give_one_sanction_and_one_answer(cluster, moderators):
    player, case = reported(cluster, "curt")
    mute = html.unescape(re.search(r'href="([^"]+/mute/[^"]*)"', moderators[0].get(case).text)[1])
    fields = {"hours": "24", "close": "on"}
    posts = [(one, mute, fields | {"reason": str(id(one))}) for one in moderators]
    statuses = at_once(*posts)
    assert sorted(statuses) == [302, 409]
    sanctions = "SELECT id FROM moderation_sanction WHERE player_id = %s"
    ((sanction,),) = sql(cluster, sanctions, int(case.split("/")[3]))

    player.post(f"/standing/{sanction}/appeal/", text="Sorry")
    ((appeal,),) = sql(cluster, "SELECT id FROM moderation_appeal WHERE sanction_id = %s", sanction)
    giver, judge = moderators if statuses[0] == 302 else moderators[::-1]
    statuses = at_once(
        (giver, f"/moderation/sanctions/{sanction}/undo/", {"reason": "Hasty"}),
        (judge, f"/moderation/appeals/{appeal}/", {"verdict": "grant", "reason": "Fair"}),
    )
    assert sorted(statuses) == [302, 409]
    assert sql(cluster, "SELECT muted_until FROM accounts_user WHERE username = 'curt'") == [
        (None,)
    ]


def test_a_worker_drops_the_flag_and_the_sockets_hear(cluster, running_out):
    path, socket = running_out
    assert not next_board(socket).version
    ending = sql(cluster, "SELECT ending FROM matches_match WHERE code = %s", code_in(path))
    assert ending == [("time",)]


@contextmanager
def killed(redis):
    redis.kill()
    try:
        yield
    finally:
        redis.start()


@contextmanager
def hanging(redis):
    redis.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        redis.process.send_signal(signal.SIGCONT)


def is_one_table_on_both_processes(cluster, player):
    """Whether a form that is sent to each process is known for a repeat."""
    elsewhere = Client(cluster, web=1 - cluster.webs.index(player.site))
    elsewhere.cookies = dict(player.cookies)
    key = token_hex()
    paths = {
        each.post("/games/soluna/tables/", repeat_key=key).location for each in (player, elsewhere)
    }
    for path in paths:
        assert player.post(f"{path}leave/").status == 302
    return len(paths) == 1


@pytest.mark.parametrize("outage", [killed, hanging])
def test_without_redis_pages_are_made_to_poll_until_it_is_back(cluster, outage):
    first, second, path = start(cluster, outage.__name__)
    token = new_token(second)
    with ExitStack() as stack:
        socket = stack.enter_context(second.socket(path))
        opening(stream := stack.enter_context(streaming(second.site.port, token)))
        stack.enter_context(outage(cluster.redis))
        assert close_code(socket) == 4002
        assert next_line(stream)["code"] == "interrupted"
        assert not lets_in(second, path)
        move(first, path)
        assert second.get(path).version
        Client(cluster, f"{outage.__name__}new")
    eventually(lambda: lets_in(first, path) and lets_in(second, path))
    with first.socket(path) as socket, streaming(second.site.port, token) as stream:
        assert opening(stream)[0]["match"]["legal"]
        move(second, path)
        eventually(lambda: next_board(socket).version)
        assert not next_line(stream)["match"]["legal"]
    assert all(web.output.count("Sockets are closed") < 6 for web in cluster.webs)
    time.sleep(REST_SECONDS)  # For so long, a process that missed Redis uses a cache of its own.
    assert is_one_table_on_both_processes(cluster, first)
    Client(cluster, f"{outage.__name__}late")  # No lock is left on this address's sign-ups.


def test_the_site_outlives_its_database_and_still_refuses_a_process_without_redis(
    cluster, tmp_path
):
    first, second, path = start(cluster, "patient")
    cluster.postgresql.stop()
    try:
        assert [player.get("/healthz").status for player in (first, second)] == [503, 503]
    finally:
        cluster.postgresql.start()
    move(first, path)
    move(second, path)
    held = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"
    eventually(lambda: len(sql(cluster, held)) == len(cluster.members))
    assert "already running" in refusal(cluster, tmp_path, "serve", "--port", "0", REDIS_URL="")


def test_one_form_sent_to_both_processes_at_once_makes_one_guest_and_one_table(cluster):
    taps = [Client(cluster, web=web) for web in (0, 1, 0, 1)]
    for tap in taps:
        tap.cookies = dict(taps[0].cookies)
    fields = {"nickname": "twice", "repeat_key": "one tap"}
    with ThreadPoolExecutor(len(taps)) as pool:
        answers = list(pool.map(lambda tap: tap.post("/games/soluna/tables/", **fields), taps))
    assert {answer.status for answer in answers} == {302}
    assert len({answer.location for answer in answers}) == 1
    assert len({tap.cookies["sessionid"] for tap in taps}) == 1
    assert "Cancel the table" in taps[-1].get(answers[0].location).text
    assert sql(cluster, "SELECT count(*) FROM accounts_user WHERE username ~ '^twice'") == [(1,)]


def test_a_new_key_is_refused_until_the_site_has_stopped_and_adopted_it(cluster, tmp_path):
    key = {"BOARDGAMES_SECRET_KEY": "another key " * 5}
    assert "key is not the site's" in refusal(cluster, tmp_path, "worker", **key)
    assert "Stop every process" in refusal(cluster, tmp_path, "adoptkey", **key)

    # Last in the file, as it leaves the cluster stopped.
    for member in cluster.members:
        member.process.terminate()
    for member in cluster.members:
        assert member.process.wait(PATIENCE) == 0
        assert member.output.endswith("Stopped.\n")
    worker = cluster.workers[0]
    worker.environment |= key
    worker.manage("adoptkey")
    worker.start()
