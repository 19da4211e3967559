"""What a real site is hard to bring to, played by a stand-in on loopback."""

import asyncio
import os
import socket
import ssl
import sys
from contextlib import asynccontextmanager

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from games.commands import connect
from games.connect import client, table
from games.connect.address import read_origin
from games.connect.client import Client, Stop, Trouble
from tests.services.servers import make_certificate
from tests.site import ROOT

TOKEN = "bg_" + "a" * 40


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(client, "FIRST_PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(connect, "FIRST_CONTACT_SECONDS", 0.05)


@asynccontextmanager
async def stand_in(handle, said):
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", handle)
    async with (
        asyncio.timeout(30),
        Server(app, host="127.0.0.1") as server,
        Client(f"http://127.0.0.1:{server.port}", TOKEN, said.append) as api,
    ):
        yield api


def refusal(status, code, **headers):
    return web.json_response({"code": code, "error": f"{code}."}, status=status, headers=headers)


def test_a_silent_stream_is_opened_again_until_the_token_is_refused(monkeypatch):
    monkeypatch.setattr(client, "SILENCE_SECONDS", 0.3)
    said, heard, streams = [], [], []

    async def handle(request):
        streams.append(response := web.StreamResponse())
        if len(streams) == 3:
            return refusal(401, "bad_token")
        await response.prepare(request)
        await response.write(b'{"type": "match"}\n{"type": "cut sh')
        await asyncio.sleep(30 if len(streams) == 1 else 0)
        return response

    async def run():
        async with stand_in(handle, said) as api:
            await api.listen(lambda: None, heard.append)

    with pytest.raises(Stop, match="BOARDGAMES_TOKEN"):
        asyncio.run(run())
    assert heard.count({"type": "match"}) == 2
    assert said[0] == "The site has gone silent. Trying again."


def test_a_request_waits_out_a_proxys_errors_and_a_limit():
    said, times = [], []

    async def handle(request):
        times.append(asyncio.get_running_loop().time())
        if len(times) < 3:
            return web.Response(status=502, text="<h1>Bad Gateway</h1>")
        if len(times) == 3:
            return refusal(429, "too_many", **{"Retry-After": "1"})
        return web.json_response(await request.json())

    async def run():
        async with stand_in(handle, said) as api:
            return await api.ask("matches/a/move", {"move": "a>b"})

    assert asyncio.run(run()) == {"move": "a>b"}
    assert times[3] - times[2] >= 0.99
    assert len(said) == 2


def test_the_token_follows_no_redirect():
    paths = set()

    async def handle(request):
        paths.add(request.path)
        return web.Response(status=307, headers={"Location": "/elsewhere"})

    async def run():
        async with stand_in(handle, []) as api:
            await api.ask("me", patience=0)

    with pytest.raises(Trouble, match="leads on to /elsewhere"):
        asyncio.run(run())
    assert paths == {"/api/v1/me"}


def test_older_news_is_dropped_unless_the_site_may_have_gone_back():
    known = table.Table({"revision": 5})
    known.hear({"revision": 4})
    assert known.match == {"revision": 5}
    known.doubt()
    known.hear({"revision": 2})
    known.hear({"revision": 1})
    assert known.match == {"revision": 2}


def test_a_match_that_stands_still_gives_up_its_place(monkeypatch):
    known = table.Table({"revision": 5, "status": "playing"})
    assert known.lively
    monkeypatch.setattr(table, "IDLE_SECONDS", 0)
    assert not known.lively


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" Games.Example.org/ ", "https://games.example.org"),
        ("HTTP://games.example.org/api/v1/", "http://games.example.org"),
        ("https://me:secret@example.org:8443/players/x/?a#b", "https://example.org:8443"),
        ("localhost:8000", "http://localhost:8000"),
        ("192.168.1.5:8000/api/v1", "http://192.168.1.5:8000"),
        ("[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, origin):
    assert read_origin(typed) == origin


@pytest.fixture
def nowhere():
    """A port of our own, on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.mark.parametrize(
    ("token", "call", "cause"),
    [
        ("", "URL cat", "is not set"),
        (TOKEN[:-1], "URL cat", "40 letters and digits"),
        (TOKEN, f"URL cat --token={TOKEN}", "put the token in BOARDGAMES_TOKEN"),
        (TOKEN, "ftp://URL cat", "not a site's address"),
        (TOKEN, "URL ./missing", "cannot run './missing'"),
        (TOKEN, "URL cat --matches 0", "1 to 100"),
        (TOKEN, "URL cat --tournament ../me", "not a tournament's link"),
    ],
)
def test_a_wrong_call_names_its_cause_and_no_token(
    monkeypatch, capsys, nowhere, token, call, cause
):
    monkeypatch.setenv("BOARDGAMES_TOKEN", token)
    with pytest.raises(SystemExit, match="2"):
        connect.Command("connect", call.replace("URL", nowhere).split()).run()
    err = capsys.readouterr().err
    assert cause in err
    assert TOKEN[:-1] not in err


def test_an_address_at_which_nothing_answers_ends_it(monkeypatch, capsys, nowhere):
    monkeypatch.setenv("BOARDGAMES_TOKEN", f' "Bearer {TOKEN}"\r\n')
    assert connect.Command("connect", [nowhere, "cat"]).run() == 1
    assert f"Nothing answers at http://{nowhere}. Check the address, and" in capsys.readouterr().err


def test_time_spent_waiting_for_an_answer_counts_against_patience(monkeypatch):
    monkeypatch.setattr(client, "_ANSWER_SECONDS", 0.3)
    said = []

    async def handle(request):
        await asyncio.sleep(30)

    async def run():
        async with stand_in(handle, said) as api:
            await api.ask("me", patience=0.2)

    with pytest.raises(Trouble, match="gone silent"):
        asyncio.run(run())
    assert not said, "It tried again."


def test_a_clubs_own_certificate_is_refused_until_it_is_named(tmp_path):
    certificate, key = make_certificate(tmp_path)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)

    async def handle(request):
        return refusal(403, "api_off")

    async def complaint(port, **environment):
        command = await asyncio.create_subprocess_exec(
            *(sys.executable, ROOT / "manage.py", "connect", f"https://127.0.0.1:{port}", "cat"),
            env=os.environ | {"BOARDGAMES_TOKEN": TOKEN, **environment},
            stderr=asyncio.subprocess.PIPE,
        )
        return (await command.communicate())[1].decode()

    async def run():
        app = web.Application()
        app.router.add_get("/api/v1/me", handle)
        server = Server(app, host="127.0.0.1")
        await server.start_server(ssl=tls)
        try:
            trusting = complaint(server.port, SSL_CERT_FILE=str(certificate))
            return await asyncio.gather(complaint(server.port), trusting)
        finally:
            await server.close()

    untrusted, trusted = asyncio.run(run())
    assert "not trusted (self-signed certificate)" in untrusted
    assert "SSL_CERT_FILE" in untrusted
    assert "api_off." in trusted
