import json

from tests.script import Script


def kinds_until_the_board(socket):
    kinds = []
    while "board" not in kinds:
        kinds.append(json.loads(socket.recv(timeout=10))["kind"])
    return kinds


def test_only_the_players_sockets_hear_of_a_message(site):
    north, south, east = (Script(site, name) for name in ("north", "south", "east"))
    path = north.post("/games/soluna/tables/").location
    south.post(f"{path}join/")
    with south.socket(path) as seated, east.socket(path) as watching:
        assert north.post(f"{path}chat/", text="hello").status == 302
        north.post(f"{path}resign/")
        assert "chat" in kinds_until_the_board(seated)
        assert "chat" not in kinds_until_the_board(watching)
