import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.test import Client

from boardgames.operations.serving.origins import same_origin_only

# The denier, like any consumer, tidies the database connections.
pytestmark = pytest.mark.django_db(transaction=True)


async def accept(scope, receive, send):
    await send({"type": "websocket.accept"})


@async_to_sync
async def admits(origin, host="localhost:8000"):
    headers = {b"host": host} | ({} if origin is None else {b"origin": origin})
    scope = {
        "type": "websocket",
        "headers": [(key, text.encode()) for key, text in headers.items()],
    }
    socket = ApplicationCommunicator(same_origin_only(accept), scope)
    await socket.send_input({"type": "websocket.connect"})
    answer = await socket.receive_output(timeout=30)
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(timeout=30)
    return {"websocket.accept": True, "websocket.close": False}[answer["type"]]


@pytest.mark.parametrize("origin", ["http://localhost:8000", "HTTP://LocalHost:8000"])
def test_the_sites_own_page_may_open_a_socket(origin):
    assert admits(origin)


def test_a_script_that_sends_no_origin_may_open_a_socket():
    assert admits(None)


@pytest.mark.parametrize(
    "origin",
    [
        "http://elsewhere.test",
        "http://localhost:8001",
        "http://localhost",
        "http://localhost:8000.elsewhere.test",
        "https://localhost:8000",
        "null",
        "",
        "http://é",
    ],
)
def test_any_other_origin_is_refused(origin):
    assert not admits(origin)


def test_a_foreign_name_that_leads_to_this_machine_is_refused():
    assert not admits("http://elsewhere.test:8000", host="elsewhere.test:8000")


def test_behind_https_only_the_public_address_counts(settings):
    settings.SITE_URL = "https://games.test"
    settings.CSRF_TRUSTED_ORIGINS = [settings.SITE_URL]
    settings.ALLOWED_HOSTS = ["games.test", "localhost"]
    assert admits("https://games.test")
    assert not admits("http://games.test", host="games.test")


def test_a_socket_behind_a_proxy_that_is_not_set_up_names_the_setting(caplog):
    assert not admits("https://games.test")
    assert "set BOARDGAMES_URL" in caplog.text


@pytest.mark.parametrize(("origin", "told"), [("https://games.test", True), (None, False)])
def test_a_form_behind_such_a_proxy_names_the_setting_and_not_cookies(caplog, origin, told):
    headers = {"Origin": origin} if origin else {}
    answer = Client(enforce_csrf_checks=True).post("/accounts/login/", headers=headers)
    assert answer.status_code == 403
    assert ("set BOARDGAMES_URL" in caplog.text) == ("set BOARDGAMES_URL" in answer.text) == told
    assert ("blocks cookies" in answer.text) != told
