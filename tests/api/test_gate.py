"""What holds for every route: who gets in, and the one shape of a refusal."""

import json
import subprocess
import sys
from datetime import timedelta

import pytest
import time_machine
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from boardgames.accounts.models import Policy, User
from boardgames.tokens import issuing
from tests.api.programs import Program, answer, operations, refusal
from tests.playing import client_of
from tests.site import ROOT


def _everything(client):
    """Each route's method, and its answer."""
    for method, path in operations():
        address = "/api/v1/" + path.format(code="abc", name="north", slug="soluna")
        yield method, client.generic(method, address)


def test_a_login_is_no_token(north):
    for _, response in _everything(client_of("north")):
        assert refusal(response) == (401, "token_needed")
        assert response["WWW-Authenticate"] == "Bearer"
        assert not response.cookies


def test_a_token_reads_no_cookie_and_sets_none(north):
    north.client.cookies = client_of("south").cookies
    north.client.cookies["django_language"] = "fr"
    response = north.get("me")
    assert answer(response) == {"name": "north", "bot": False, "read_only": False}
    assert (dict(response.cookies), response["Cache-Control"]) == ({}, "no-store")
    assert response["Content-Language"] == "en"


def test_a_token_may_be_pasted_with_spaces_and_after_any_case_of_bearer(north, client):
    assert answer(client.get("/api/v1/me", headers={"Authorization": f"bearer  {north.secret} "}))


def test_an_ended_token_and_a_banned_players_are_unknown(north, south):
    issuing.end(north.player.tokens.all())
    User.objects.filter(username="south").update(banned_until=timezone.now() + timedelta(days=1))
    assert refusal(north.get("me")) == refusal(south.get("me")) == (401, "bad_token")


def test_a_read_only_token_is_refused_every_post(north):
    reader = Program(north.player, read_only=True)
    assert answer(reader.get("me"))["read_only"]
    for method, path in operations("POST"):
        assert refusal(reader.post(path.format(code="abc"))) == (403, "read_only"), (method, path)


def test_the_switch_closes_every_route_and_the_reference(north, client):
    assert 'href="/api/"' in client.get("/").text
    Policy(api_allowed=False).save()
    assert {refusal(response) for _, response in _everything(north.client)} == {(403, "api_off")}
    assert 'href="/api/"' not in client.get("/").text
    assert "switched off" in client.get("/api/").text


def test_a_members_only_site_is_closed_to_a_guests_token(north):
    guest = Program(User.objects.create_user("visitor", is_guest=True))
    Policy(members_only=True).save()
    assert {refusal(one) for _, one in _everything(guest.client)} == {(403, "members_only")}
    assert answer(north.get("me"))


@pytest.mark.parametrize(
    "path", ["v1", "v1/", "v1/me/", "v1/matches/a/b", "v1/docs", "me", "v2/me"]
)
def test_an_unknown_route_is_refused_in_json_and_never_redirected(north, path):
    response = north.client.get(f"/api/{path}")
    assert refusal(response) == (404, "not_found")
    assert "http://testserver/api/ lists them" in response.json()["error"]


def test_a_pasted_link_to_the_reference_is_still_mended(db, client):
    assert client.get("/api/).").url == "/api/"


def test_a_token_from_a_variable_that_is_not_set_is_missing_rather_than_ended(north, client):
    response = client.get("/api/v1/me", headers={"Authorization": "Bearer "})
    assert refusal(response) == (401, "token_needed")


def test_an_unknown_field_of_a_table_is_told_the_known_ones(north):
    body = {"game": "soluna", "challenge": "south"}
    error = north.client.post("/api/v1/tables", body, "application/json").json()["error"]
    assert {"opponent,", "rounds_to_win,"} <= set(error.split())


def test_a_wrong_method_is_told_the_right_one(north):
    response = north.get("matches/abc/move")
    assert (refusal(response), response["Allow"]) == ((405, "wrong_method"), "POST")
    assert response.json()["error"] == "This route takes only POST."


@pytest.mark.parametrize("body", [b"{", b"[]", b"game=soluna", b"\xff", b"[" * 100_000], ids=len)
def test_a_body_that_is_no_json_object_is_refused(north, body):
    response = north.client.post("/api/v1/tables", body, "application/json")
    assert refusal(response) == (422, "bad_json")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_as_curl_and_powershell_send_it(north, encoding):
    body = json.dumps({"game": " Soluna\u200b"}).encode(encoding)
    response = north.client.post("/api/v1/tables", body, "application/x-www-form-urlencoded")
    assert answer(response)["game"] == "soluna"


def test_a_wrong_field_is_named(north):
    for fields, name in [({}, "body"), ({"move": "a>b"}, "version"), ({"move": 1}, "move")]:
        response = north.post("matches/abc/move", **fields)
        assert refusal(response) == (422, "bad_field")
        assert response.json()["error"].startswith(f"{name}: ")
    assert north.get("tables", page="x").json()["error"].startswith("page: ")


def test_too_large_a_body_and_an_unknown_host_are_refused_in_json(north):
    assert refusal(north.post("tables", game="x" * 2**20)) == (413, "too_large")
    elsewhere = north.client.get("/api/v1/me", headers={"Host": "elsewhere.test"})
    assert refusal(elsewhere) == (400, "bad_request")


@pytest.mark.parametrize(
    ("error", "refused"),
    [(OperationalError("away"), (503, "unavailable")), (KeyError(), (500, "server_error"))],
)
def test_an_outage_and_a_fault_are_told_in_json(north, monkeypatch, error, refused):
    def fail(secret):
        raise error

    monkeypatch.setattr(issuing, "recognise", fail)
    north.client.raise_request_exception = False
    response = north.get("me")
    assert refusal(response) == refused
    assert ("Retry-After" in response) == (refused[0] == 503)


def test_a_token_past_its_rate_is_told_when_to_come_back(north, south, settings):
    assert settings.LIMITS["api_requests"] >= (1200, 60)
    settings.LIMITS = {**settings.LIMITS, "api_requests": (3, 60)}
    with time_machine.travel(timezone.now().replace(second=45), tick=False) as clock:
        assert [north.get("me").status_code for _ in range(3)] == [200] * 3
        refused = north.get("me")
        assert (refusal(refused), refused["Retry-After"]) == ((429, "too_many_api_requests"), "15")
        assert answer(south.get("me"))
        clock.shift(15)
        assert answer(north.get("me"))


def test_bad_tokens_are_limited_and_shut_out_no_good_one(north, settings):
    settings.LIMITS = {**settings.LIMITS, "bad_tokens": (2, 60)}
    stranger = Client(headers={"Authorization": "Bearer bg_wrong"})
    with time_machine.travel(timezone.now(), tick=False):
        assert [stranger.get("/api/v1/me").status_code for _ in range(3)] == [401, 401, 429]
        assert answer(north.get("me"))


def test_a_site_imports_ninja_only_when_the_api_is_used():
    code = (
        "import sys, boardgames.asgi; from django.urls import resolve, reverse;"
        "reverse('api:reference'); route = resolve('/api/v1/matches/abc/move');"
        "print(route.url_name, route.kwargs, {'ninja', 'pydantic'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "move {'code': 'abc'} set()\n", done.stderr


def test_junk_in_an_address_is_refused_and_never_fails(north):
    for junk in ("%00", "a%00b", "%ff", "é" * 300):
        for method, path in operations():
            if "{" in path:
                route = path.format(code=junk, name=junk, slug=junk)
                sent = (
                    north.get(route) if method == "GET" else north.post(route, move="", version="")
                )
                assert refusal(sent)[0] == 404, route
    for name in ("before", "opponent", "tournament", "since"):
        assert refusal(north.get("players/north/matches", **{name: "a\0b"})) == (422, "bad_field")
    assert refusal(north.post("tables", game="soluna", opponent="a\0b")) == (422, "bad_field")
