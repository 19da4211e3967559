"""`permessage-deflate`, for just those messages that ask for it (`realtime/compression.py`)."""

# ruff: noqa: N802 (the method names are Autobahn's)

import zlib
from functools import lru_cache
from typing import Any

from autobahn.exception import Disconnected
from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from boardgames.realtime.compression import Compression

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


class CompressingSocket(WebSocketProtocol):  # type: ignore[misc]
    """Autobahn would compress every message, and keep a context for every socket."""

    context: "zlib._Compress | None" = None

    def handle_reply(self, message: dict[str, Any]) -> None:
        compression = message.get("compression")
        if not (compression and self.websocket_extensions_in_use):
            super().handle_reply(message)
            return
        if self.state != self.STATE_OPEN:
            raise Disconnected("The socket is closing.")
        if compression == Compression.IN_CONTEXT:
            self.context = self.context or _new_context()
            payload = _deflate(self.context, message["text"])
        else:
            self.context = None  # The client's window moves on, so the context would point amiss.
            payload = _deflate_alone(message["text"])
        self.sendFrame(_TEXT_FRAME, payload, rsv=_COMPRESSED_BIT)

    def sendMessage(self, *args: Any, **kwargs: Any) -> None:
        super().sendMessage(*args, **{**kwargs, "doNotCompress": True})

    def onClose(self, *args: Any) -> None:
        self.context = None  # A closed socket lingers until a full garbage collection.
        super().onClose(*args)


def _new_context() -> "zlib._Compress":
    return zlib.compressobj(_LEVEL, zlib.DEFLATED, -zlib.MAX_WBITS, _MEMORY_LEVEL)


def _deflate(context: "zlib._Compress", text: str) -> bytes:
    # RFC 7692 leaves out the four bytes with which every flush ends.
    return (context.compress(text.encode()) + context.flush(zlib.Z_SYNC_FLUSH))[:-4]


@lru_cache(8)
def _deflate_alone(text: str) -> bytes:
    return _deflate(_new_context(), text)
