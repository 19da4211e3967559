"""Every socket, as every role, on the served site."""

import json

from websockets.exceptions import InvalidStatus

from boardgames import asgi
from tests.script import Script

ROLES = ("visitor", "guest", "player", "banned", "moderator", "administrator")
SOCKETS = {
    "ws/calls/": "open open open shut open open",
    "ws/chat/": "shut shut open shut open open",
    "ws/lobby/": "open open open shut open open",
    "ws/matches/<slug:code>/": "open open open shut open open",
    "ws/tournaments/<slug:code>/": "open open open shut open open",
    "": "shut shut shut shut shut shut",  # Any other path.
}
APPOINT = """
from boardgames.accounts.models import FOR_GOOD, User
User.objects.filter(username="outcast").update(banned_until=FOR_GOOD)
User.objects.filter(username="warden").update(is_moderator=True)
User.objects.filter(username="chief").update(is_staff=True, is_superuser=True)
"""


def test_every_socket_has_a_row():
    assert {str(route.pattern) for route in asgi.sockets.routes} == set(SOCKETS)


def heard(socket, until):
    kinds = []
    while until not in kinds:
        kinds.append(json.loads(socket.recv(timeout=10))["kind"])
    return kinds


def outcome(script, path):
    try:
        with script.socket(path) as socket:
            socket.send("ping")
            heard(socket, "pong")
    except InvalidStatus:
        return "shut"
    return "open"


def test_each_role_gets_its_sockets_and_no_onlooker_moves_or_hears_the_chat(new_site):
    site = new_site
    names = (None, None, "east", "outcast", "warden", "chief")
    scripts = {role: Script(site, name) for role, name in zip(ROLES, names, strict=True)}
    assert scripts["guest"].post("/games/soluna/tables/", nickname="passer").status == 302
    site.python(APPOINT)
    north, south = Script(site, "north"), Script(site, "south")
    table = north.post("/games/yellowhouse/tables/").location
    south.post(f"{table}join/")
    event = north.post("/tournaments/", name="Cup", game="soluna").location
    for route, due in SOCKETS.items():
        code = (event if "tournaments" in route else table).split("/")[2]
        path = route.removeprefix("ws").replace("<slug:code>", code) or "/other/"
        assert " ".join(outcome(script, path) for script in scripts.values()) == due, route

    board = north.get(table)
    move = json.dumps({"move": board.moves[0], "version": board.version})
    del scripts["banned"]
    for script in scripts.values():
        with script.socket(table) as socket:
            assert north.post(f"{table}chat/", text="hello").status == 302
            socket.send(move)
            assert heard(socket, "refused") == ["refused"]
    assert north.get(table).version == board.version
    with north.socket(table) as socket:
        socket.send(move)
        heard(socket, "board")
    assert "Traceback" not in site.output
