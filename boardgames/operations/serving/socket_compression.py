"""`permessage-deflate`, for just those messages that ask for it (`realtime/compression.py`)."""

# ruff: noqa: N802 (the method names are Autobahn's)

import zlib
from functools import lru_cache
from typing import Any, NamedTuple

from autobahn.exception import Disconnected
from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from boardgames.realtime.compression import PREPARE, Compression

MOST_INFLATED = settings.SOCKET_MAX_MESSAGE_SIZE + 1
"""Autobahn can cut a message short at its limit without a word. The extra byte gives that away."""
_LEVEL = 8
"""A board takes a tenth fewer bytes than at Autobahn's fixed 6, for 0.05 ms more."""
_MEMORY_LEVEL = 4
"""A context takes 142 KB. At the default of 8 it takes 262 KB, and saves a fiftieth."""
_CLIENT_WINDOW_BITS = 10
"""A page sends only moves and pings, so what inflates them can be small."""
_TEXT_FRAME, _COMPRESSED_BIT = 1, 4


def accept_offer(offers: list[object]) -> PerMessageDeflateOfferAccept | None:
    """As browsers make it. A client that would limit our window is sent plain messages."""
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer) and not (
            offer.request_no_context_takeover or 0 < offer.request_max_window_bits < zlib.MAX_WBITS
        ):
            return PerMessageDeflateOfferAccept(  # type: ignore[no-untyped-call]
                offer,
                request_max_window_bits=_CLIENT_WINDOW_BITS if offer.accept_max_window_bits else 0,
                max_message_size=MOST_INFLATED,
            )
    return None


class _Deflated(NamedTuple):
    text: str
    payload: bytes
    context: "zlib._Compress"


class CompressingSocket(WebSocketProtocol):  # type: ignore[misc]
    """Autobahn would compress every message, and keep a context for every socket."""

    context: "zlib._Compress | None" = None
    prepared: _Deflated | None = None

    def handle_reply(self, message: dict[str, Any]) -> None:
        compression = message.get("compression")
        if not (compression and self.websocket_extensions_in_use):
            super().handle_reply(message)
        elif self.state != self.STATE_OPEN:
            raise Disconnected("The socket is closing.")
        elif message.get("type") == PREPARE:
            # On a copy, as the client may never get this. zlib lets other threads run meanwhile.
            self.prepared = _deflate(message["text"], self.context and self.context.copy())
        else:
            payload = self._payload(message["text"], compression)
            self.sendFrame(_TEXT_FRAME, payload, rsv=_COMPRESSED_BIT)

    def _payload(self, text: str, compression: Compression) -> bytes:
        deflated, self.prepared = self.prepared, None
        if compression == Compression.ALONE:
            self.context = None  # The client's window moves on, so the context would point amiss.
            return _deflate_alone(text)
        if deflated is None or deflated.text != text:
            deflated = _deflate(text, self.context)
        self.context = deflated.context
        return deflated.payload

    def sendMessage(self, *args: Any, **kwargs: Any) -> None:
        super().sendMessage(*args, **{**kwargs, "doNotCompress": True})

    def onClose(self, *args: Any) -> None:
        self.context = self.prepared = None  # A closed socket lingers until it is collected.
        super().onClose(*args)


def _deflate(text: str, context: "zlib._Compress | None" = None) -> _Deflated:
    context = context or zlib.compressobj(_LEVEL, zlib.DEFLATED, -zlib.MAX_WBITS, _MEMORY_LEVEL)
    flushed = context.compress(text.encode()) + context.flush(zlib.Z_SYNC_FLUSH)
    return _Deflated(text, flushed[:-4], context)  # RFC 7692 drops the end of every flush.


@lru_cache(8)
def _deflate_alone(text: str) -> bytes:
    return _deflate(text).payload
