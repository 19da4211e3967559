"""A chat that belongs to no match. A higher app says who is in it, by a subclass of `Room`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from datetime import datetime
from typing import ClassVar, Self

from boardgames.accounts.models import User

SAID = "said"
"""The kind of notice that a room's topic hears when its chat has changed."""


class Room(ABC):
    kind: ClassVar[str]
    code: str
    page_url: str
    chat_url: str
    """Of a view that calls `views.in_room`."""
    ended_at: datetime | None = None
    """The chat closes a day later."""
    has_guests = True

    @property
    def is_switched_off(self) -> bool:
        return False

    @property
    def key(self) -> str:
        """What its messages hold, and the topic on which its pages listen."""
        return f"{self.kind}.{self.code}"

    @classmethod
    @abstractmethod
    def find(cls, code: str) -> Self | None: ...

    @classmethod
    @abstractmethod
    def codes_of(cls, player: User) -> Iterable[str]:
        """The rooms that they are in, or were shut out of: they can report what they read there."""

    @abstractmethod
    def admits(self, player: User) -> bool: ...

    def shut_out(self) -> Iterable[int]:
        """The ids of those who were in it once, and get nothing that is said from now on."""
        return ()


_KINDS: dict[str, type[Room]] = {}


def register(room: type[Room]) -> None:
    """Call it from a module that the app's `ready` imports."""
    _KINDS[room.kind] = room


def find(key: str) -> Room | None:
    kind, _dot, code = key.partition(".")
    return _KINDS[kind].find(code) if kind in _KINDS else None


def keys_of(player: User) -> list[str]:
    return [f"{kind}.{code}" for kind, room in _KINDS.items() for code in room.codes_of(player)]
