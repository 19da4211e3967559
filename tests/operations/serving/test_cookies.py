import pytest
from asgiref.sync import async_to_sync
from django.core.exceptions import ImproperlyConfigured

from boardgames.operations.serving.cookies import with_prefixed_cookies
from boardgames.settings.environment import cookie_prefix
from tests.site import ROOT


@pytest.mark.parametrize("kind", ["http", "websocket"])
def test_the_site_sees_only_its_own_cookies_and_sets_no_other(kind):
    seen = []

    async def site(scope, receive, send):
        seen.append(scope["headers"])
        await send({"headers": [(b"Set-Cookie", b" messages=1; Path=/"), (b"Vary", b"Cookie")]})

    async def send(message):
        seen.append(message["headers"])

    header = b"sessionid=theirs; games_sessionid=ours;theme=games_x; games_sound=1"
    scope = {"type": kind, "headers": [(b"cookie", header)]}
    async_to_sync(with_prefixed_cookies(site, "games_"))(scope, None, send)
    assert seen == [
        [(b"cookie", b"sessionid=ours; sound=1")],
        [(b"Set-Cookie", b"games_messages=1; Path=/"), (b"Vary", b"Cookie")],
    ]


def test_every_script_that_touches_a_cookie_allows_for_the_prefix():
    lines = [line for file in ROOT.glob("static/**/*.js") for line in file.read_text().splitlines()]
    touching = [line for line in lines if "document.cookie" in line]
    assert touching
    assert [line for line in touching if "${cookiePrefix}" not in line] == []


@pytest.mark.parametrize("typed", ["our games", "a=b", "a;b", "a.b", "é", "__Host-", "a" * 33])
def test_a_prefix_that_would_spoil_a_cookies_name_is_refused(environment, typed):
    environment(BOARDGAMES_COOKIE_PREFIX=typed)
    with pytest.raises(ImproperlyConfigured, match="BOARDGAMES_COOKIE_PREFIX must be"):
        cookie_prefix()
