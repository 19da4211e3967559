"""No page offers what the administrator has switched off."""

import re

import pytest

from boardgames.accounts.models import Policy
from tests.whole_site.routes import rows
from tests.whole_site.test_being_told import browser_of

pytestmark = pytest.mark.one_database

SIGN_UP = r'href="/accounts/signup/'
AS_A_GUEST = r'name="nickname"|You need no account'
A_TOKEN = r"Make a token|Make a bot account|Replace its token|Give it a token"
SOLUNA = (
    r'href="/games/soluna/[?"]|action="/games/soluna/(tables|pairing)/|name="game" value="soluna"'
    r"|/{over}/(rematch|try-again)/"
)


def pages_with(asker, role, pattern):
    found, browser = set(), browser_of(asker, role)
    for row in rows():
        # Downloads have a dot in their path.
        is_page = row.method == "GET" and row.answers[role] == "200" and "." not in row.path
        if is_page and not row.path.startswith(("/admin", "/moderation")):
            page = browser.get(f"{row.path.format_map(asker.values)}?{asker.encoded(row.query)}")
            if re.search(pattern.format_map(asker.values), page.text):
                found.add(row.path)
    return found


def offers(asker, role, path, pattern):
    page = browser_of(asker, role).get(path.format_map(asker.values))
    return bool(re.search(pattern.format_map(asker.values), page.text))


def test_no_page_offers_a_stranger_a_way_in_that_is_closed(asker):
    assert offers(asker, "visitor", "/", SIGN_UP)
    assert offers(asker, "visitor", "/matches/{waiting}/", AS_A_GUEST)
    Policy(registration="invitation", guests_allowed=False).save()
    assert not pages_with(asker, "visitor", f"{SIGN_UP}|{AS_A_GUEST}")
    assert not pages_with(asker, "guest", SIGN_UP)


def test_whoever_has_opened_an_invitation_is_offered_to_sign_up(asker, client):
    Policy(registration="invitation").save()
    client.get(f"/invitation/{asker.values['invitation']}/")
    assert re.search(SIGN_UP, client.get("/").text)


def test_no_page_offers_a_game_that_is_off(asker):
    for path in ("/", "/puzzles/", "/leaderboards/", "/matches/{over}/"):
        assert offers(asker, "owner", path, SOLUNA)
    Policy(games_off=["soluna"]).save()
    assert not pages_with(asker, "owner", SOLUNA)
    assert not offers(asker, "owner", "/matches/{over}/", SOLUNA)


def test_no_page_offers_a_token_while_programs_are_off(asker):
    assert offers(asker, "owner", "/accounts/", A_TOKEN)
    Policy(api_allowed=False).save()
    assert not pages_with(asker, "owner", A_TOKEN)
    assert offers(asker, "owner", "/accounts/", "Programs are switched off")
