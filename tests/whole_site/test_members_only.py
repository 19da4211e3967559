"""Every route and socket of a members-only site, tried by those who are not members."""

import re

import pytest
from django.urls import resolve
from websockets.exceptions import ConnectionClosed

from boardgames import asgi
from boardgames.accounts.models import Policy
from boardgames.club import outsiders
from tests.script import Script
from tests.whole_site.routes import rows
from tests.whole_site.test_sockets import heard, outcome
from tests.whole_site.world import NAMES

# Written apart from the site's own table, so that opening a route takes two decisions.
OPEN = re.compile(
    r"/(|manifest.webmanifest|service-worker.js|healthz|robots.txt|conduct/|privacy/|games/{game}/rules/)"
    r"|/(setup|invitation|notifications/unsubscribe)/.*"
    r"|/accounts/(login/|signup/|inactive/|2fa/authenticate/|password/reset/.*)"
    r"|/accounts/(guest|confirm-email)/.+"
    r"|/api/v1/.*"  # It asks for a token: see tests/api/test_gate.py.
)
GUESTS_OWN = re.compile(
    r"/(calls|next|blocks|notifications|notifications/bell|notifications/push/.*|standing.*|report)/"
    r"|/privacy/(download|delete)/|/accounts/(|preferences/|logout/.*)"
)
SWITCH_ON = "from boardgames.accounts.models import Policy; Policy(members_only=True).save()"
APPOINT = """
from boardgames.accounts.models import User
User.objects.filter(username="north").update(is_superuser=True)
"""


@pytest.fixture
def closed(asker):
    policy = Policy.objects.get()
    policy.members_only = True
    policy.save()
    return asker


@pytest.mark.parametrize("role", ["visitor", "guest"])
def test_an_outsider_is_sent_to_log_in_and_sees_no_name_or_match(closed, role):
    names = [name for key, name in NAMES.items() if key != "guest"]
    codes = [closed.values[key] for key in ("playing", "over", "unlisted", "waiting", "event")]
    secret = re.compile(
        rf"\b({'|'.join(names + codes)})\b|x-(event|entrant|chat|notice|news|title|given)"
    )
    wrong = []
    for row in rows():
        if row.path.endswith("/join/") and "nickname" in row.form:
            continue  # A member's link, which tests/club tries.
        answer = closed.ask(role, row)
        is_open = OPEN.fullmatch(row.path) or (role == "guest" and GUESTS_OWN.fullmatch(row.path))
        took_a_seat = role == "guest" and row.path.endswith("/join/") and answer.outcome == "go"
        if not (is_open or took_a_seat) and answer.outcome != "in":
            wrong.append(f"{row} gave {answer.outcome}")
        if OPEN.fullmatch(row.path) and answer.outcome != row.answers[role]:
            wrong.append(f"{row} gave {answer.outcome}, and is a way in")
        sent = f"{row.path} {closed.encoded(row.form)}"
        shown = {found[0] for found in secret.finditer(answer.text) if found[0] not in sent}
        # A mailed link names the account that it was sent to.
        if shown and "{confirmation}" not in row.path:
            wrong.append(f"{row} showed {shown}")
    assert not wrong, "\n".join(wrong)


def test_members_get_what_they_got(closed):
    for row in rows():
        assert closed.ask("player", row).outcome == row.answers["player"], row


def test_the_tables_name_only_routes_that_exist(asker):
    known = {resolve(row.path.format_map(asker.values)).view_name for row in rows()}
    assert {*outsiders.FOR_ANYONE, *outsiders.FOR_GUESTS} <= known


def test_every_socket_is_shut_but_a_guests_own(new_site):
    site = new_site
    north, visitor, guest = Script(site, "north"), Script(site), Script(site)
    site.python(SWITCH_ON)
    own, other = (
        {
            "matches": north.post("/games/soluna/tables/").location,
            "tournaments": north.post("/tournaments/", name="Cup", game="soluna").location,
        }
        for _ in range(2)
    )
    for page in own.values():
        assert guest.post(f"{page}join/", nickname="passer").location == page

    def opened(script, pages):
        paths = [
            str(route.pattern).removeprefix("ws") or "/other/" for route in asgi.sockets.routes
        ]
        paths = [pages.get(path.split("/")[1], path) for path in paths]
        return {path.split("/")[1] for path in paths if outcome(script, path) == "open"}

    assert opened(north, other) == {"calls", "chat", "lobby", "matches", "tournaments"}
    assert opened(visitor, own) == set()
    assert opened(guest, own) == {"calls", "matches", "tournaments"}
    assert opened(guest, other) == {"calls"}


def test_switching_it_on_or_leaving_a_table_ends_an_outsiders_socket(new_site):
    site = new_site
    north, visitor, guest = Script(site, "north"), Script(site), Script(site)
    site.python(APPOINT)
    table = north.post("/games/teatime/tables/", seats=3).location
    guest.post(f"{table}join/", nickname="passer")
    with visitor.socket(table) as watching, north.socket(table) as members:
        settings = {"name": "Club", "registration": "closed", "members_only": "on"}
        assert north.post("/administration/settings/", **settings).status == 302
        with pytest.raises(ConnectionClosed):
            heard(watching, "board")
        members.send("ping")
        heard(members, "pong")
    with guest.socket(table) as seated:
        guest.post(f"{table}leave/")
        with pytest.raises(ConnectionClosed):
            heard(seated, "board")
    assert outcome(guest, table) == "shut"
