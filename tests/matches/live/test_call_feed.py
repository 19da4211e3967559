"""Calls over a socket, on a real daphne."""

import json

import pytest

from tests.script import Script


def next_bar(socket, holding):
    while True:
        message = json.loads(socket.recv(10))
        if message["kind"] == "calls" and holding(message):
            return message


def play(match, *players):
    """Returns who moved."""
    mover, page = next((one, page) for one in players if (page := one.get(match)).version)
    mover.post(f"{match}move/", move=page.moves[0], version=page.version)
    return mover


@pytest.mark.parametrize("place", ["/calls/", "/lobby/", "another match"])
def test_any_socket_follows_a_live_match_from_its_table_to_its_end(site, place):
    north, south = Script(site, "north"), Script(site, "south")
    if place == "another match":
        place = south.post("/games/teatime/tables/").location
    match = north.post("/games/soluna/tables/", pace="180+2").location
    with north.socket(place) as socket:
        socket.send("calls /puzzles/")
        assert match in next_bar(socket, lambda bar: "Waiting for players" in bar["html"])["html"]
        south.post(f"{match}join/")
        next_bar(socket, lambda bar: "Your match has started" in bar["html"])
        while play(match, north, south) is not north:
            pass
        assert next_bar(socket, lambda bar: "goes on" in bar["html"])["dueIn"] is None
        play(match, south)
        assert 0 < next_bar(socket, lambda bar: "Your turn" in bar["html"])["dueIn"] <= 180
        south.post(f"{match}resign/")
        next_bar(socket, lambda bar: not bar["html"])


def test_a_hidden_tab_is_spared_the_moves_of_a_match_that_has_its_own(site):
    north, south = Script(site, "north"), Script(site, "south")
    match = north.post("/games/soluna/tables/", pace="180+2").location
    south.post(f"{match}join/")

    def heard(socket):
        socket.send("ping")
        kinds = iter(lambda: json.loads(socket.recv(10))["kind"], "pong")
        return [kind for kind in kinds if kind.startswith("calls")]

    with north.socket("/calls/") as tab, north.socket(match):
        tab.send("calls /puzzles/")
        for _ in range(2):  # It reads again once it follows the match.
            next_bar(tab, lambda bar: match in bar["html"])
        tab.send("hidden")
        heard(tab)
        for _ in range(4):
            play(match, north, south)
        assert heard(tab) == ["calls-rest"]
        tab.send("calls /puzzles/")
        assert "has started" not in next_bar(tab, lambda bar: True)["html"]


def test_a_page_can_say_only_of_its_own_players_started_matches_that_they_were_shown(site):
    north, south = Script(site, "north"), Script(site, "south")
    started, waiting = (north.post("/games/soluna/tables/").location for _ in range(2))
    south.post(f"{started}join/")
    with north.socket("/calls/") as socket:
        socket.send(f"calls \0 {started.split('/')[2]} {waiting.split('/')[2]} \0 é")
        next_bar(socket, lambda bar: True)
    shown = "print([seat.name for seat in Seat.objects.filter(shown=True)])"
    assert (
        site.python(f"from boardgames.matches.models import Seat; {shown}").strip() == "['north']"
    )
