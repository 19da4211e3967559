"""Someone's own program: it reads a match on one line, and answers with a move on another."""

import asyncio
import os
import signal
from asyncio.subprocess import PIPE, Process
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Self

import msgspec
from django.utils.translation import gettext as _

from games.match_json import MatchJson
from games.record_json import shortened

TOKEN_VARIABLE = "BOARDGAMES_TOKEN"
_MAX_ANSWER_BYTES = 64 * 1024
_SETTLING_SECONDS = 0.1
_PARTING_SECONDS = 1


class Fault(Exception):
    """The program gave no move. Its message is the cause, as a sentence."""

    @classmethod
    def of_refused(cls, move: str, why: str) -> Self:
        facts = {"move": shortened(move), "why": why}
        return cls(_("Its move “%(move)s” was refused. %(why)s") % facts)


class Late(Fault):
    pass


class _Answer(msgspec.Struct):
    move: str


class Program:
    """It is started once, and again only after it has stopped or hung."""

    def __init__(self, command: Sequence[str], seconds: float) -> None:
        self.command, self.seconds = command, seconds
        self._process: Process | None = None
        self._may_be_behind = False

    async def start(self) -> Process:
        """Raises `OSError` for a command that cannot be run."""
        if self._process is None:
            # Python would keep an answer in its buffer, which is a beginner's first fault.
            environment = {"PYTHONUNBUFFERED": "1", **os.environ}
            environment.pop(TOKEN_VARIABLE, None)
            # In a session of its own, so that whatever it starts can be ended with it.
            self._process = await asyncio.create_subprocess_exec(
                *self.command,
                stdin=PIPE,
                stdout=PIPE,
                env=environment,
                limit=_MAX_ANSWER_BYTES,
                start_new_session=True,
            )
        return self._process

    async def ask(self, match: MatchJson | Mapping[str, object]) -> str:
        """Its move as it wrote it, or `Fault`."""
        line = await self._exchange(msgspec.json.encode(match) + b"\n")
        text = line.decode("utf-8-sig", "replace").strip()
        try:
            return msgspec.json.decode(text, type=_Answer).move
        except (msgspec.DecodeError, RecursionError):
            await self._skip_the_rest()
            self._may_be_behind = True
            if text.startswith("{"):
                cause = _("It wrote “%(text)s”, where %(shape)s was due, as JSON on one line.")
            else:
                cause = _("It wrote “%(text)s”, where %(shape)s was due. Print notes to stderr.")
            raise Fault(cause % {"text": shortened(text), "shape": '{"move": "…"}'}) from None

    async def note_refusal(self) -> None:
        """After a stray line, an illegal move may be a late answer, as would be all that follow."""
        if self._may_be_behind and self._process is not None:
            await self._kill()

    async def close(self) -> int | None:
        """Ends its input, and kills it if that does not end it. Its exit status, if it gave one."""
        if (process := self._process) is None:
            return None
        assert process.stdin is not None
        process.stdin.close()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(_PARTING_SECONDS):
                    await process.wait()
            return process.returncode
        finally:
            await self._kill()

    async def _exchange(self, question: bytes) -> bytes:
        try:
            process = await self.start()
        except OSError as error:
            raise Fault(_("It could not be started: %(why)s.") % {"why": error.strerror}) from None
        assert process.stdin is not None
        assert process.stdout is not None
        try:
            async with asyncio.timeout(self.seconds):
                with suppress(ConnectionError):  # It has stopped, as the end of its output shows.
                    process.stdin.write(question)
                    await process.stdin.drain()
                while (line := await process.stdout.readline()).isspace():
                    pass
        except TimeoutError:
            await self._kill()  # Its late answer would be taken for the next one.
            cause = _("It gave no answer in %(seconds)s s. Does it flush its output?")
            raise Late(cause % {"seconds": f"{self.seconds:g}"}) from None
        except ValueError:
            await self._kill()
            cause = _("It wrote a line of over %(limit)s bytes.") % {"limit": _MAX_ANSWER_BYTES}
            raise Fault(cause) from None
        if not line:
            raise Fault(_why_it_stopped(await self.close()))
        return line

    async def _skip_the_rest(self) -> None:
        """A move that follows a stray line must not be taken for the next match's."""
        assert self._process is not None
        assert self._process.stdout is not None
        with suppress(TimeoutError):
            async with asyncio.timeout(_SETTLING_SECONDS):
                while await self._process.stdout.read(_MAX_ANSWER_BYTES):
                    pass

    async def _kill(self) -> None:
        process, self._process = self._process, None
        assert process is not None
        self._may_be_behind = False
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        with suppress(TimeoutError):  # Its pipes close only once they have been read to the end.
            async with asyncio.timeout(_PARTING_SECONDS):
                await process.communicate()


def _why_it_stopped(status: int | None) -> str:
    if status is None:
        return _("It closed its output.")
    if status < 0:
        return _("It was ended by signal %(signal)s.") % {"signal": -status}
    return _("It stopped, with exit status %(status)s.") % {"status": status}
