"""An account on a site, played by a program: its challenges, and a task for each match."""

import asyncio
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from http import HTTPStatus

from django.utils.translation import gettext as _

from games.arena.program import Fault
from games.connect.client import Client, Json, Refusal, Trouble
from games.connect.copies import Copies
from games.connect.table import Table
from games.registry import all_games

_TRIES = 3
"""At one move, before it resigns."""
_JOINING_SECONDS = 65
"""Longer than a limit on requests lasts. A challenger should not wait out any other."""
_DOUBT_SECONDS = 1


class Player:
    def __init__(
        self,
        client: Client,
        copies: Copies,
        say: Callable[[str], None],
        *,
        games: Collection[str],
        most_matches: int,
    ) -> None:
        """With no `games`, it plays all."""
        self._client, self._copies, self._say = client, copies, say
        self._games, self._most_matches = games, most_matches
        self._tables: dict[str, Table] = {}
        self._done: deque[str] = deque(maxlen=1000)
        """The stream may still tell of a match whose end came first, as a move's answer."""
        self._tasks = asyncio.TaskGroup()

    async def play(self) -> None:
        """Until it is cancelled, or raises `Stop`."""
        try:
            async with self._tasks:
                await self._client.listen(self._opened, self._heard)
        except ExceptionGroup as group:
            raise group.exceptions[0] from None

    def _opened(self) -> None:
        self._say(_("Connected, and waiting for matches."))
        self._done.clear()
        for table in self._tables.values():
            table.doubt()

    def _heard(self, message: Json) -> None:
        if message.get("type") not in ("match", "challenge"):
            return
        match, invited = message["match"], message["type"] == "challenge"
        if table := self._tables.get(match["id"]):
            table.hear(match)
            return
        table = Table(match)
        table.invited = invited
        if table.finished or match["id"] in self._done:
            return
        if invited or (self._plays(match) and match["seat"] is not None):
            self._tables[match["id"]] = table
            self._tasks.create_task(self._attend(table))
        elif match["seat"] is not None:
            self._done.append(match["id"])
            self._tell(table, _("Left alone: %(match)s.") % {"match": _described(match)})

    def _plays(self, match: Json) -> bool:
        return not self._games or match["game"] in self._games

    async def _attend(self, table: Table) -> None:
        try:
            if table.invited and not await self._accept(table):
                table.declined = True
                with suppress(Refusal):  # It was withdrawn, or the first answer was lost.
                    await self._post(table, "decline")
            else:
                await self._play_out(table)
            self._done.append(table.match["id"])
        except Refusal as refusal:
            self._tell(table, str(refusal))  # Its next news, if it has any, starts afresh.
        del self._tables[table.match["id"]]

    async def _accept(self, table: Table) -> bool:
        busy = sum(each.lively for each in self._tables.values()) >= self._most_matches
        table.invited = False  # It holds its place from now, since challenges come in bursts.
        if not self._plays(table.match):
            why = _("That game is not among those of --game.")
        elif busy:
            why = _("The limit of --matches is reached.")
        else:
            try:
                await self._post(table, "join", patience=_JOINING_SECONDS)
                return True
            except (Refusal, Trouble) as error:
                why = str(error)
            if table.match["seat"] is not None:
                return True
        facts = {"match": _described(table.match), "why": why}
        self._tell(table, _("Declined %(match)s. %(why)s") % facts)
        return False

    async def _play_out(self, table: Table) -> None:
        announced = False
        while not table.finished and table.match["seat"] is not None:
            table.changed.clear()
            if table.match["status"] == "playing" and not announced:
                announced = True
                self._tell(table, _("Playing %(match)s.") % {"match": _described(table.match)})
            if table.decision is not None:
                await self._take_turn(table)
            elif table.unsure:
                # A new stream repeats every match but those that ended meanwhile.
                with suppress(TimeoutError):
                    async with asyncio.timeout(_DOUBT_SECONDS):
                        await table.changed.wait()
                if table.unsure:
                    await self._fetch(table)
            else:
                await table.changed.wait()
        self._tell(table, _result(table.match))

    async def _take_turn(self, table: Table) -> None:
        version = table.decision
        for _try in range(_TRIES):
            try:
                await self._move(table)
                return
            except Fault as fault:
                self._tell(table, _("The program failed. %(cause)s") % {"cause": fault})
            if table.decision != version:
                return
        self._tell(table, _("Resigning, after %(count)s tries at one move.") % {"count": _TRIES})
        try:
            await self._post(table, "resign")
        except Refusal as refusal:
            await self._catch_up(table, refusal)

    async def _move(self, table: Table) -> None:
        async with self._copies.borrow() as program:
            if (version := table.decision) is None:
                return
            try:
                move = await program.ask(table.match)
                if table.decision == version:
                    await self._send(table, move, version)
            except Fault:
                await program.close()  # Or a late answer would be played in another match.
                raise

    async def _send(self, table: Table, move: str, version: str) -> None:
        try:
            await self._post(table, "move", {"move": move, "version": version})
        except Refusal as refusal:
            if refusal.status in (
                HTTPStatus.UNPROCESSABLE_ENTITY,
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
            ):
                raise Fault.of_refused(move, str(refusal)) from None
            await self._catch_up(table, refusal)
            if table.decision == version:  # As when its clock has run out, and the flag is due.
                await asyncio.sleep(_DOUBT_SECONDS)

    async def _catch_up(self, table: Table, refusal: Refusal) -> None:
        """A 409 means only that the match has moved on, perhaps by this very move."""
        if refusal.status != HTTPStatus.CONFLICT:
            raise refusal
        await self._fetch(table)

    async def _fetch(self, table: Table) -> None:
        table.hear(await self._client.ask(f"matches/{table.match['id']}"))

    async def _post(
        self, table: Table, action: str, body: Json | None = None, patience: float | None = None
    ) -> None:
        path = f"matches/{table.match['id']}/{action}"
        table.hear(await self._client.ask(path, body or {}, patience=patience))

    def _tell(self, table: Table, news: str) -> None:
        self._say(f"{self._client.origin}/matches/{table.match['id']}/  {news}")


def _described(match: Json) -> str:
    titles = {game.slug: game.title for game in all_games()}
    others = [name for seat, name in enumerate(match["players"]) if name and seat != match["seat"]]
    facts = {"game": titles.get(match["game"], match["game"]), "others": ", ".join(others)}
    return _("%(game)s against %(others)s") % facts if others else str(facts["game"])


def _result(match: Json) -> str:
    seat, winners, scores = match["seat"], match["winners"], list(match["scores"])
    if match["status"] == "cancelled" or seat is None:
        return _("Cancelled: %(match)s.") % {"match": _described(match)}
    if not winners:
        line = _("Nobody won %(match)s, %(scores)s.")
    elif seat not in winners:
        line = _("Lost %(match)s, %(scores)s.")
    elif len(winners) > 1:
        line = _("Shared the win in %(match)s, %(scores)s.")
    else:
        line = _("Won %(match)s, %(scores)s.")
    scores.insert(0, scores.pop(seat))
    return line % {"match": _described(match), "scores": "-".join(map(str, scores))}
