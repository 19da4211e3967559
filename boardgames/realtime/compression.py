"""How a socket's message asks to be compressed. One that does not ask goes as it is."""

from enum import StrEnum

PREPARE = "websocket.prepare"
"""The type of an event whose `text` will probably be sent next, `IN_CONTEXT`. It sends nothing."""


class Compression(StrEnum):
    IN_CONTEXT = "in context"
    """Against the socket's earlier messages of this kind, which costs it 142 KB.

    Never for what another person wrote: its size would tell them how much of it matched a hand.
    """
    ALONE = "alone"
    """By itself, and once for all the sockets that are sent the same text."""
