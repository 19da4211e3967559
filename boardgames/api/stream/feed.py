"""One open stream: which matches it follows, and the lines that wait for its reader.

A match's topic is joined before the match is read, and what is heard meanwhile is put in order
with what is read. So no change falls between the two, and no line goes back in revision.
"""

import asyncio
import logging
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

import msgspec
from django.utils import translation

from boardgames.api.stream import lines, reading, room
from boardgames.api.stream.checking import checker
from boardgames.api.stream.lines import Ending
from boardgames.matches import calls, presence
from boardgames.matches.live.receivers import OWN_MATCH
from boardgames.matches.models import Status
from boardgames.matches.scene import Scene
from boardgames.realtime import broadcast
from boardgames.realtime.hub import EVERYONE, Notice, hub
from boardgames.tokens import issuing
from boardgames.tokens.models import Token
from boardgames.web.refusals import TooMany

logger = logging.getLogger(__name__)

KEEP_ALIVE_SECONDS = 10.0
MOST_UNSENT_BYTES = 1024 * 1024
_READ_AT_A_TIME = 20
_DROPPED_KEPT = 200
_NAMING_A_MATCH = {"own_tables", OWN_MATCH}
_RAISING_DOUBT = {"login_changed", "standing_changed", "switches"}


@dataclass
class _Followed:
    revision: int
    invited: bool
    started: bool


class Feed:
    def __init__(self, token: Token) -> None:
        self.token_id, self.user_id = token.pk, token.player_id
        # A program that only reads must not pass for its player, or keep notices from them.
        self._plays = not token.read_only
        self._language = translation.get_language()
        self._topics: set[str] = set()
        self._places: set[str] = set()
        self._to_read: dict[str, None] = {}
        self._heard_early: dict[str, list[Scene]] = {}
        self._followed: dict[str, _Followed] = {}
        self._dropped: dict[str, int] = {}
        """The last revisions of matches that are followed no more, as a notice can come late."""
        self._to_leave: set[str] = set()
        self._to_note_shown: set[str] = set()
        self._unsent = bytearray()
        self._admitted = False
        self._ending: Ending | None = None
        self._woken = asyncio.Event()

    async def run(self) -> AsyncGenerator[bytes]:
        """It holds nothing until it is first read, and gives all back when it is closed."""
        try:
            with room.taken(self.user_id):
                await self._open()
                keep_alive_at = 0.0
                while not self._ending:
                    self._woken.clear()
                    now = asyncio.get_running_loop().time()
                    if self._unsent:
                        chunk, self._unsent = bytes(self._unsent), bytearray()
                        yield chunk
                    elif now >= keep_alive_at and (keep_alive_at or not self._to_read):
                        # The first follows the opening list, and takes the headers past a proxy.
                        keep_alive_at = now + KEEP_ALIVE_SECONDS
                        yield lines.EMPTY
                    elif self._to_read or self._to_leave or self._to_note_shown:
                        await self._catch_up()
                    else:
                        with suppress(TimeoutError):
                            async with asyncio.timeout_at(keep_alive_at):
                                await self._woken.wait()
        except TooMany:  # Others have opened since its request was let in.
            self.end(Ending.TOO_MANY)
        except Exception:
            logger.exception("A stream of the API failed")
        finally:
            self.end(Ending.INTERRUPTED)
            await hub.leave_all(self._topics, self._hear)
        with translation.override(self._language):
            farewell = lines.last(self._ending or Ending.INTERRUPTED)
        yield farewell

    def end(self, ending: Ending) -> None:
        self._ending = self._ending or ending
        self._unsent.clear()
        checker.forget(self)
        for place in list(self._places):
            self._depart(place)
        self._woken.set()

    def compare(self, standing: reading.Standing) -> None:
        if standing.ending:
            self.end(standing.ending)
            return
        behind = [code for code, now in standing.revisions.items() if now > self._last_told(code)]
        gone = self._followed.keys() - standing.revisions.keys()
        self._to_read |= dict.fromkeys([*behind, *gone])
        if self._to_read or not self._admitted:
            self._admitted = True
            self._woken.set()

    async def _open(self) -> None:
        await self._join({EVERYONE, broadcast.player_topic(self.user_id)})
        if not hub.hearing:
            self.end(Ending.INTERRUPTED)
        if not self._ending:
            checker.check_soon(self)  # The token may have ended before its topic was joined.
        while not (self._admitted or self._ending):
            self._woken.clear()
            await self._woken.wait()
        self._arrive(presence.STREAM)

    async def _join(self, topics: set[str]) -> None:
        self._topics |= topics
        await hub.join_all(topics, self._hear)

    async def _catch_up(self) -> None:
        left = set(map(broadcast.match_topic, self._to_leave - self._followed.keys()))
        self._to_leave = set()
        await hub.leave_all(left, self._hear)
        self._topics -= left
        if shown := self._to_note_shown:
            self._to_note_shown = set()
            await reading.in_thread(partial(calls.note_shown, self.user_id, shown))
        if codes := list(islice(self._to_read, _READ_AT_A_TIME)):
            await self._read(codes)

    async def _read(self, codes: list[str]) -> None:
        for code in codes:
            del self._to_read[code]
            self._heard_early[code] = []
        await self._join(set(map(broadcast.match_topic, codes)))
        found = await reading.in_thread(partial(reading.matches, self.user_id, codes))
        heard, self._heard_early = self._heard_early, {}
        for read, invited, line in found:
            make = partial(lines.about, user_id=self.user_id, invited=invited)
            for scene in sorted([read, *heard.pop(read.code)], key=lambda each: each.revision):
                self._tell(scene, line if scene is read else make(scene), invited=invited)
        for deleted in heard:
            self._drop(deleted, self._last_told(deleted))
        self._to_leave.update(codes - self._followed.keys())

    async def _hear(self, notice: Notice) -> None:
        if self._ending:
            return
        if notice.kind == "scene":
            notice.afterwards.append(partial(self._take_scene, notice))  # People's boards go first.
        elif notice.kind in _NAMING_A_MATCH:
            if (code := notice.body.decode()) not in self._followed:
                self._to_read[code] = None
                self._woken.set()
        elif notice.kind in _RAISING_DOUBT:
            checker.check_soon(self)
        elif notice.kind == issuing.ENDED and int(notice.body) == self.token_id:
            self.end(Ending.TOKEN_ENDED)
        elif notice.kind == "deaf":
            self.end(Ending.INTERRUPTED)

    async def _take_scene(self, notice: Notice) -> None:
        scene = notice.once("scene", lambda: msgspec.json.decode(notice.body, type=Scene))
        if scene.code in self._heard_early:
            self._heard_early[scene.code].append(scene)
        elif followed := self._followed.get(scene.code):
            make = partial(lines.about, scene, self.user_id, invited=followed.invited)
            line = notice.once(("line", self.user_id, followed.invited), make)
            self._tell(scene, line, invited=followed.invited)

    def _last_told(self, code: str) -> int:
        followed = self._followed.get(code)
        return followed.revision if followed else self._dropped.get(code, -1)

    def _tell(self, scene: Scene, line: bytes, *, invited: bool) -> None:
        if self._ending or scene.revision <= self._last_told(scene.code):
            return
        self._unsent += line
        self._woken.set()
        seated = scene.seat_of(self.user_id) is not None
        theirs = seated or lines.is_challenge(scene, self.user_id, invited=invited)
        unfinished = scene.status in (Status.WAITING, Status.PLAYING)
        if theirs and unfinished and not scene.closed_to_programs:
            self._follow(scene, seated=seated, invited=invited)
        else:
            self._drop(scene.code, scene.revision)
        if len(self._unsent) > MOST_UNSENT_BYTES:
            self.end(Ending.FELL_BEHIND)

    def _follow(self, scene: Scene, *, seated: bool, invited: bool) -> None:
        before = self._followed.get(scene.code)
        self._followed[scene.code] = _Followed(scene.revision, invited, scene.started)
        if self._plays and scene.started and not (before and before.started):
            self._to_note_shown.add(scene.code)
        (self._arrive if seated else self._depart)(scene.code)

    def _drop(self, code: str, revision: int) -> None:
        self._followed.pop(code, None)
        self._to_leave.add(code)
        self._depart(code)
        self._dropped.pop(code, None)
        self._dropped[code] = revision
        if len(self._dropped) > _DROPPED_KEPT:
            del self._dropped[next(iter(self._dropped))]

    def _arrive(self, place: str) -> None:
        if self._plays and not self._ending and place not in self._places:
            self._places.add(place)
            presence.register.arrive(self.user_id, place)

    def _depart(self, place: str) -> None:
        if place in self._places:
            self._places.remove(place)
            presence.register.depart(self.user_id, place)
