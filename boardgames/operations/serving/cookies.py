"""Puts `COOKIE_PREFIX` before every cookie's name, as browsers share cookies between ports.

It works outside Django, so all code goes by the plain names. Only scripts see the prefix.
"""

from collections.abc import Iterator
from typing import Any

from boardgames.operations.serving.origins import Application


def with_prefixed_cookies(inner: Application, prefix: str) -> Application:
    start = prefix.encode()

    def ours(header: bytes) -> Iterator[bytes]:
        for cookie in map(bytes.strip, header.split(b";")):
            if cookie.startswith(start):
                yield cookie.removeprefix(start)

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        async def send_prefixed(message: dict[str, Any]) -> None:
            if "headers" in message:
                headers = [
                    (name, start + value.lstrip() if name.lower() == b"set-cookie" else value)
                    for name, value in message["headers"]
                ]
                message = {**message, "headers": headers}
            await send(message)

        headers = [
            (name, b"; ".join(ours(value)) if name == b"cookie" else value)
            for name, value in scope["headers"]
        ]
        await inner({**scope, "headers": headers}, receive, send_prefixed)

    return application
