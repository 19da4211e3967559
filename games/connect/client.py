"""A site's API, through lost answers, limits and restarts."""

import asyncio
import random
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from typing import Any, Self

import aiohttp
import msgspec
from aiohttp.http import HttpProcessingError
from django.utils.translation import gettext as _

from games.arena.program import TOKEN_VARIABLE

Json = dict[str, Any]

SILENCE_SECONDS = 25
"""A stream sends a line every 10 seconds, so two have then gone missing."""
_ANSWER_SECONDS = 10
FIRST_PAUSE_SECONDS = 0.25
_LONGEST_PAUSE_SECONDS = 4
"""Short, since clocks run again as soon as the site is back."""
_LONGEST_RETRY_AFTER = 3600


class Stop(Exception):
    """Trying again cannot help. Its message says why, and what to do."""


class Trouble(Exception):
    """No answer came, or none that lasts."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class Refusal(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class _Refused(msgspec.Struct):
    code: str
    error: str


class Client:
    def __init__(self, origin: str, token: str, say: Callable[[str], None]) -> None:
        self.origin, self._say = origin, say
        self._last_trouble = ""
        self._session = aiohttp.ClientSession(
            headers={"Authorization": f"Bearer {token}", "User-Agent": "boardgames-connect"},
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._session.close()

    async def ask(
        self, path: str, body: Mapping[str, str] | None = None, *, patience: float | None = None
    ) -> Json:
        """With a body it is a POST, which the site counts once however often it comes.

        It tries until it has an answer or a `Refusal`, or another try would outlast `patience`.
        """
        pauses, clock = _pauses(), asyncio.get_running_loop().time
        timeout, began = aiohttp.ClientTimeout(total=_ANSWER_SECONDS), clock()
        while True:
            try:
                async with self._request(path, body, timeout) as response:
                    answer = _decoded(await response.read())
                self._last_trouble = ""
                return answer
            except Trouble as trouble:
                pause = max(next(pauses), trouble.retry_after)
                if patience is not None and clock() + pause - began > patience:
                    raise
                self._complain(trouble, pause)
                await asyncio.sleep(pause)

    async def listen(self, opened: Callable[[], None], heard: Callable[[Json], None]) -> None:
        """Holds the stream open for ever. Each time, it opens with all that is unfinished."""
        timeout = aiohttp.ClientTimeout(sock_connect=_ANSWER_SECONDS, sock_read=SILENCE_SECONDS)
        pauses, clock = _pauses(), asyncio.get_running_loop().time
        while True:
            began = clock()
            try:
                async with self._request("stream", None, timeout) as response:
                    await self._read_stream(response, opened, heard)
                raise Trouble(_("The site closed the connection."))
            except Refusal as refusal:
                raise Stop(str(refusal)) from None
            except Trouble as trouble:
                if clock() - began > _LONGEST_PAUSE_SECONDS:
                    pauses = _pauses()
                pause = max(next(pauses), trouble.retry_after)
                self._complain(trouble, pause)
                await asyncio.sleep(pause)

    async def _read_stream(
        self,
        response: aiohttp.ClientResponse,
        opened: Callable[[], None],
        heard: Callable[[Json], None],
    ) -> None:
        first = True
        async for line in response.content:
            message = _decoded(line) if line.strip() and line.endswith(b"\n") else {}
            if message.get("type") == "end":
                raise _final(message["code"], message["error"]) or Trouble(_("The stream ended."))
            if first:
                first, self._last_trouble = False, ""
                opened()
            heard(message)

    def _complain(self, trouble: Trouble, pause: float) -> None:
        """Once for each cause, however many requests meet it."""
        if str(trouble) == self._last_trouble:
            return
        self._last_trouble = str(trouble)
        if trouble.retry_after:
            line = _("%(cause)s Waiting %(seconds)s s.")
        else:
            line = _("%(cause)s Trying again.")
        self._say(line % {"cause": trouble, "seconds": round(pause)})

    @asynccontextmanager
    async def _request(
        self, path: str, body: Mapping[str, str] | None, timeout: aiohttp.ClientTimeout
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        try:
            async with self._session.request(
                "GET" if body is None else "POST",
                f"{self.origin}/api/v1/{path}",
                json=body,
                timeout=timeout,
                allow_redirects=False,  # The token is for this address alone.
            ) as response:
                if response.status >= HTTPStatus.MULTIPLE_CHOICES:
                    raise await _failure(response)
                yield response
        except TimeoutError:
            raise Trouble(_("The site has gone silent.")) from None
        except aiohttp.ClientConnectorCertificateError as error:
            cause = _(
                "The site's certificate is not trusted (%(why)s). If your club made its own,"
                " put the path of that file in SSL_CERT_FILE."
            )
            why = getattr(error.certificate_error, "verify_message", "")
            raise Trouble(cause % {"why": why}) from None
        except aiohttp.ClientSSLError as error:
            cause = _("HTTPS failed (%(why)s).")
            raise Trouble(cause % {"why": getattr(error.os_error, "reason", "")}) from None
        except aiohttp.ClientConnectorError:
            raise Trouble(_("Nothing answers at %(site)s.") % {"site": self.origin}) from None
        except (aiohttp.ClientError, HttpProcessingError, OSError):
            raise Trouble(_("The connection was lost.")) from None


async def _failure(response: aiohttp.ClientResponse) -> Exception:
    status, refused = response.status, None
    if location := response.headers.get("Location"):
        return Trouble(_("That address leads on to %(other)s.") % {"other": location})
    with suppress(msgspec.DecodeError):
        refused = msgspec.json.decode(await response.read(), type=_Refused)
    # What is not in the API's own words is a proxy's, and says nothing of the token or the move.
    cause = refused.error if refused else _not_the_api(status)
    if refused is None or status == HTTPStatus.TOO_MANY_REQUESTS or status >= 500:
        return Trouble(cause, _retry_after(response))
    return _final(refused.code, cause) or Refusal(status, cause)


def _final(code: str, sentence: str) -> Stop | None:
    """For a refusal of the token or its account, rather than of one request."""
    if code in ("bad_token", "token_ended", "read_only"):
        advice = _("%(cause)s Make a new one on your account page, and put it in %(name)s.")
        return Stop(advice % {"cause": sentence, "name": TOKEN_VARIABLE})
    if code in ("token_needed", "account_closed", "members_only", "api_off"):
        return Stop(sentence)
    return None


def _retry_after(response: aiohttp.ClientResponse) -> float:
    try:
        return max(0, min(int(response.headers.get("Retry-After", "")), _LONGEST_RETRY_AFTER))
    except ValueError:
        return 0


def _decoded(text: bytes) -> Json:
    try:
        return msgspec.json.decode(text, type=Json)
    except msgspec.DecodeError:
        raise Trouble(_not_the_api(HTTPStatus.OK)) from None


def _not_the_api(status: int) -> str:
    return _("The answer (HTTP %(status)d) is not from the site's API.") % {"status": status}


def _pauses() -> Iterator[float]:
    pause = FIRST_PAUSE_SECONDS
    while True:
        yield pause * random.uniform(0.5, 1)  # So that a class's bots do not all return at once.
        pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
