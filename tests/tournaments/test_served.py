"""With real processes: a child pairs, the job starts rounds, and a backup holds it all."""

import json
import time

from games.record import read_record
from tests.script import Script
from tests.site import Site

LAST_MOVE = "S6M6--.----.---- p1 1-1 to2"


def standings_once(script, path, holds):
    deadline = time.monotonic() + 120
    while not holds(event := json.loads(script.get(f"{path}standings.json").text)):
        assert time.monotonic() < deadline, event
        time.sleep(0.1)
    return event


def test_a_tournament_between_rounds_and_a_set_position_go_on_from_a_backup(new_site, tmp_path):
    host = Script(new_site, "host")
    path = host.post("/tournaments/", name="Cup", game="soluna", pause="manual", rounds=2).location
    players = {name: Script(new_site) for name in ("north", "south", "east")}
    for name, guest in players.items():
        guest.post(f"{path}join/", nickname=name)
    host.post(f"{path}start/")
    (table,) = standings_once(host, path, lambda event: event["rounds"])["rounds"][0]["tables"]
    players[table["players"][0]].post(f"/matches/{table['match']}/resign/")
    before = standings_once(host, path, lambda event: event["rounds"][0]["tables"][0]["points"])
    friend, other = players["north"], players["south"]
    set_up = friend.post("/games/soluna/tables/", position=LAST_MOVE).location
    other.post(f"{set_up}join/")
    new_site.manage("backup", str(tmp_path / "backup"))

    (tmp_path / "restored").mkdir()
    restored = host.site = Site(tmp_path / "restored")
    restored.manage("restore", str(tmp_path / "backup"))
    restored.start()
    try:
        assert standings_once(host, path, bool) == before
        assert host.post(f"{path}start/").location == path
        second = standings_once(host, path, lambda event: len(event["rounds"]) == 2)["rounds"][1]
        assert second["byes"] == [table["players"][0]]
        friend.site = restored
        friend.post(f"{set_up}move/", move="b>a", version=friend.get(set_up).version)
        record = read_record(friend.get(f"{set_up}record.json").text.encode())
        assert (record.start_position, record.end().scores) == (LAST_MOVE, (2, 1))
        assert "Traceback" not in new_site.output + restored.output
    finally:
        restored.kill()
