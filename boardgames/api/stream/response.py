"""The answer to `GET /api/v1/stream`."""

from collections.abc import AsyncIterator

from django.http import StreamingHttpResponse

from boardgames.api.stream import room
from boardgames.api.stream.feed import Feed
from boardgames.tokens.models import Token

CONTENT_TYPE = "application/x-ndjson"


class StreamResponse(StreamingHttpResponse):
    def __init__(self, token: Token) -> None:
        """It raises `TooMany` where there is no room."""
        room.require(token.player_id)
        self._lines = Feed(token).run()
        # nginx would otherwise hold lines back until its buffer fills.
        headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
        super().__init__(self._lines, CONTENT_TYPE, headers=headers)

    def __aiter__(self) -> AsyncIterator[bytes]:
        # The server closes what this returns. Django's own wrapper would not pass that on.
        return self._lines
