"""What every socket does: follow topics, answer pings, bring calls, and end with its login."""

import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

import msgspec
from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from boardgames.accounts import membership
from boardgames.accounts.models import Policy
from boardgames.matches import presence
from boardgames.matches.live.call_feed import CallFeed
from boardgames.matches.pages.call_bar import Bar
from boardgames.realtime import broadcast
from boardgames.realtime.compression import PREPARE, Compression
from boardgames.realtime.hub import EVERYONE, Notice, hub

LOG_IN_AGAIN = 4001
"""The close code after which a page reconnects, and so shows its cookies afresh."""
HUB_IS_DEAF = 4002
MOST_FOR_A_PLAYER = 50
"""In one process. A page whose socket is refused polls."""
MEMBERS_ONLY = b"members-only"
"""The body of the notice of changed switches, while that one is on."""

_held: Counter[int] = Counter()


def message(kind: str, **fields: object) -> str:
    # The hook turns a template's SafeString into the plain string that msgspec takes.
    return msgspec.json.encode({"kind": kind, **fields}, enc_hook=str.__str__).decode()


def tell_viewers(code: str, user_ids: Iterable[int], kind: str, **fields: object) -> None:
    """After the commit, send a message to just these players' pages of a match."""
    body = json.dumps([list(user_ids), message(kind, **fields)])
    broadcast.after_commit(broadcast.match_topic(code), "for_some", body.encode())


class LiveSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    """A notice of the kind `x` calls the method `on_x`, where there is one."""

    channel_layer_alias = None  # The hub listens for all sockets.
    place = presence.LOBBY
    accepted = gone = False
    counted_for: int | None = None
    call_feed: CallFeed | None = None

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        self.topics: set[str] = set()
        self.visit: presence.Visit | None = None
        self.user_id: int | None = scope["user"].pk
        asked = parse_qs(scope["query_string"].decode("latin-1")).get("language", [""])[0]
        self.language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.scope, self.base_send = scope, send
        try:
            # Channels' own loop makes a task for each message, so as to hear a layer as well.
            with suppress(StopConsumer):
                while True:
                    await self.dispatch(await receive())
        finally:
            self.depart()
            self.gone = True
            self.stop_counting()
            await hub.leave(self.topics, self.hear)
            if self.call_feed:
                await self.call_feed.close()

    async def dispatch(self, event: dict[str, Any]) -> None:
        # Channels' own goes to the database's thread and back for each message.
        await getattr(self, get_handler_name(event))(event)

    async def websocket_connect(self, event: dict[str, Any]) -> None:
        if self.user_id is not None:
            if _held[self.user_id] >= MOST_FOR_A_PLAYER:
                await self.close()
                raise StopConsumer
            self.counted_for = self.user_id
            _held[self.user_id] += 1
        await super().websocket_connect(event)

    def stop_counting(self) -> None:
        if self.counted_for is not None:
            _held[self.counted_for] -= 1
            if not _held[self.counted_for]:
                del _held[self.counted_for]

    async def websocket_disconnect(self, event: dict[str, Any]) -> None:
        await self.disconnect(event["code"])
        raise StopConsumer

    async def connect(self) -> None:
        await self.follow(EVERYONE)
        if getattr(self.scope["user"], "is_banned", False):
            await self.close()
            return
        if self.user_id is not None:
            await self.follow(broadcast.player_topic(self.user_id))
        if not hub.hearing:
            await self.close()
            return
        self.arrive()
        self.accepted = True
        await self.accept()

    def arrive(self) -> None:
        if self.user_id is not None and self.visit is None:
            self.visit = self.user_id, self.place
            presence.register.arrive(*self.visit)

    def depart(self) -> None:
        if self.visit:
            presence.register.depart(*self.visit)
            self.visit = None

    async def follow(self, topic: str) -> None:
        if not self.gone:
            self.topics.add(topic)
            await hub.join(topic, self.hear)

    async def send(self, text_data: str, compression: Compression | None = None) -> None:
        await self._hand_over("websocket.send", text_data, compression)

    async def prepare_to_send(self, text_data: str) -> None:
        await self._hand_over(PREPARE, text_data, Compression.IN_CONTEXT)

    async def _hand_over(self, kind: str, text: str, compression: Compression | None) -> None:
        if not self.accepted:
            return  # It follows its topics first, and its page fetches what it missed.
        event = {"type": kind, "text": text, "compression": compression}
        with suppress(Disconnected):  # It is closing, and will be cleaned up in a moment.
            await self.base_send(event)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if text_data == "ping":
            await self.send(message("pong"))
        elif text_data == "away":
            self.depart()
        elif text_data == "back":
            self.arrive()
        elif text_data == "hidden" and self.call_feed:
            self.call_feed.hidden = True
        elif text_data and text_data.startswith("calls "):
            await self.ask_for_calls(*text_data.split(" ")[1:])

    async def ask_for_calls(self, here: str, *shown: str) -> None:
        if self.user_id is None:
            await self.tell("calls", **Bar().fields())
            return
        self.call_feed = self.call_feed or CallFeed(self.user_id, self.language, self.tell)
        self.call_feed.ask(here, list(shown))

    async def tell(self, kind: str, **fields: object) -> None:
        await self.send(message(kind, **fields))

    async def hear(self, notice: Notice) -> None:
        if handler := getattr(self, f"on_{notice.kind}", None):
            await handler(notice)

    async def on_deaf(self, notice: Notice) -> None:
        if self.accepted:
            self.accepted, self.user_id = False, None
            await self.close(HUB_IS_DEAF)

    async def on_notification(self, notice: Notice) -> None:
        await self.send(message("notification"))

    async def on_switches(self, notice: Notice) -> None:
        notice.once("forgotten", Policy.forget)  # Or the page would fetch the old settings.
        await self.send(message("switches"))
        if notice.body == MEMBERS_ONLY and not membership.is_member(self.scope["user"]):
            await self.on_login_changed(notice)

    async def on_standing_changed(self, notice: Notice) -> None:
        await self.send(message("reload"))
        await self.on_login_changed(notice)

    async def on_login_changed(self, notice: Notice) -> None:
        self.accepted, self.user_id = False, None
        await self.close(LOG_IN_AGAIN)
