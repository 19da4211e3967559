"""The kinds of notice. An app registers its own when it is ready."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.db.models import Q
from django.urls import reverse

from boardgames.notifications.models import KINDS, Notification


def _match_or_list(notice: Notification) -> str:
    return notice.match.get_absolute_url() if notice.match else reverse("notifications:list")


@dataclass(frozen=True)
class Kind:
    code: str
    words: Callable[[Notification], str]
    """One plain sentence, in the active language and time zone."""
    holds: Q = field(default_factory=Q)
    """Which of its notices are still true. By default, all."""
    path: Callable[[Notification], str] = _match_or_list
    mailed: bool = True
    urgent: bool = False
    """Whether it may use the mails that the daily cap keeps in reserve."""
    call: Callable[[Notification], tuple[str, str]] | None = None
    """A headline and a detail, for a notice that is also in the call bar while it is fresh."""
    topic: str | Callable[[Notification], str] = ""
    """The `Topic` under which it is pushed, if it is."""

    def topic_of(self, notice: Notification) -> str:
        return self.topic(notice) if callable(self.topic) else self.topic


registry: dict[str, Kind] = KINDS


def register(kind: Kind) -> Kind:
    registry[kind.code] = kind
    return kind


def calling() -> list[str]:
    return [code for code, kind in registry.items() if kind.call]
