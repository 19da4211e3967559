"""What the lobby's socket says while its player plays elsewhere, on a real daphne."""

import json
import time

from boardgames.lobby.pages.consumers import PAUSE_SECONDS
from tests.script import Script


def heard_until(socket, kind):
    messages = [json.loads(socket.recv(20))]
    while messages[-1]["kind"] != kind:
        messages.append(json.loads(socket.recv(20)))
    return messages


def test_a_move_says_only_whose_turn_it_is_and_an_ending_renews_the_list(site):
    players = north, south = Script(site, "north"), Script(site, "south")
    path = north.post("/games/soluna/tables/", pace="180+2").location
    south.post(f"{path}join/")
    with north.socket("/lobby/") as socket:
        for _ in range(3):
            mover, page = next((one, page) for one in players if (page := one.get(path)).version)
            mover.post(f"{path}move/", move=page.moves[0], version=page.version)
            *others, turn = heard_until(socket, "turn")
            assert (turn["code"], turn["yours"]) == (path.split("/")[2], mover is south)
            assert "own" not in [message["kind"] for message in others]
        south.post(f"{path}resign/")
        heard_until(socket, "own")


def test_a_burst_of_changes_renews_the_list_at_most_once_a_second(site):
    north = Script(site, "north")
    with north.socket("/lobby/") as socket:
        began = time.monotonic()
        for _ in range(15):
            north.post(f"{north.post('/games/soluna/tables/').location}leave/")
        socket.send("ping")
        kinds = [message["kind"] for message in heard_until(socket, "pong")]
        assert 1 <= kinds.count("own") <= 1 + (time.monotonic() - began) / PAUSE_SECONDS
