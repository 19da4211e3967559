"""An organiser who runs Swiss after Swiss, whose rounds must start and end by themselves."""

import asyncio
import json

from tests.faults.pages import RETRY, Visitor, ask

ROUNDS = 3
PLAYERS = ("ace", "king", "queen", "jack")
TERMS = {"name": "Cup", "game": "teatime", "pace": "1d", "pause": 0, "rounds": ROUNDS}


class Evening:
    """Five entrants make a bye, and mostly a real board. Online, the first seat resigns."""

    def __init__(self, site):
        self.organiser = Visitor(site, "organiser")
        self.players = {name: Visitor(site, name) for name in PLAYERS}
        self.last_event = False

    async def run(self):
        while not self.last_event:
            path = (await self.insist(self.organiser.post, "/tournaments/", **TERMS)).location
            for player in self.players.values():
                await self.insist(player.post, f"{path}join/")
            await self.insist(self.organiser.post, f"{path}entrants/", name="Old Tom")
            await self.insist(self.organiser.post, f"{path}start/", round=1)
            while await self.play(path):
                await asyncio.sleep(RETRY)

    async def play(self, path):
        """Returns whether it goes on."""
        event = json.loads((await self.insist(self.organiser.get, f"{path}standings.json")).text)
        for round_, played in enumerate(event["rounds"], 1):
            for number, table in enumerate(played["tables"], 1):
                if table["points"] is None and table["match"]:
                    loser = self.players[table["players"][0]]
                    await self.insist(loser.post, f"/matches/{table['match']}/resign/")
                elif table["points"] is None and "Old Tom" in table["players"]:
                    result = {"round": round_, "table": number, "places": "2,1"}
                    await self.insist(self.organiser.post, f"{path}result/", **result)
        return event["status"] != "over"

    async def insist(self, request, path, **fields):
        """What is sent again after a lost answer may be refused as done."""
        while (answer := await ask(request, path, **fields)).status in (0, 503):
            await asyncio.sleep(RETRY)
        assert answer.status in (200, 302, 409, 422), f"{path} answered {answer.status}"
        return answer
