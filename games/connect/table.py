"""The newest that is known of one match. Answers and the stream may tell of it in any order."""

import asyncio
import time

from games.connect.client import Json

IDLE_SECONDS = 600


class Table:
    def __init__(self, match: Json) -> None:
        self.match = match
        """As the site sent it, so that a program gets keys that were added since."""
        self.invited = False
        """Whether a challenge awaits an answer."""
        self.declined = False
        self.unsure = False
        """Whether it may have changed unheard, or even gone back, as after a restore."""
        self.changed = asyncio.Event()
        self._changed_at = time.monotonic()

    def hear(self, match: Json) -> None:
        if match["revision"] != self.match["revision"]:
            if match["revision"] < self.match["revision"] and not self.unsure:
                return
            self._changed_at = time.monotonic()
        self.match, self.unsure = match, False
        self.changed.set()

    def doubt(self) -> None:
        self.unsure = True
        self.changed.set()

    @property
    def finished(self) -> bool:
        return self.match["status"] in ("over", "cancelled")

    @property
    def decision(self) -> str | None:
        """The version that awaits our move."""
        return self.match["version"] if self.match["legal"] and not self.finished else None

    @property
    def lively(self) -> bool:
        """A match that someone has walked away from must not keep others out for ever."""
        recent = time.monotonic() - self._changed_at < IDLE_SECONDS
        return recent and not (self.finished or self.invited or self.declined)
