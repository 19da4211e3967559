"""A copy of what was there to see when a report was made. It never holds a move or a card."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from boardgames.accounts.models import User
from boardgames.chat.models import Message, Phrase
from boardgames.matches.models import Match
from boardgames.moderation.models import Report

LINES_BEFORE = 15
LINES_AFTER = 10
LINES_OF_A_MATCH = 50


@dataclass(frozen=True)
class Line:
    id: int
    name: str
    words: str
    at: datetime
    by_the_player: bool
    reported: bool


def gather(player: User, match: Match | None, message: Message | None) -> dict[str, Any]:
    said = Message.objects.filter(match=match).select_related("author") if match else None
    if said is None:
        lines = []
    elif message:
        before = said.filter(pk__lte=message.pk).reverse()[: LINES_BEFORE + 1]
        lines = [*list(before)[::-1], *said.filter(pk__gt=message.pk)[:LINES_AFTER]]
    else:
        lines = list(said.reverse()[:LINES_OF_A_MATCH])[::-1]
    return {"name": player.username, "chat": [_copy(line, player) for line in lines]}


def _copy(message: Message, player: User) -> dict[str, object]:
    return {
        "id": message.pk,
        "name": message.author.username,
        "by_the_player": message.author_id == player.pk,
        "text": message.text,
        "phrase": message.phrase,
        "at": message.created_at.isoformat(),
    }


def chat_of(report: Report) -> list[Line]:
    phrases = dict(Phrase.choices)
    return [
        Line(
            id=line["id"],
            name=line["name"],
            words=str(phrases.get(line["phrase"], line["text"])),
            at=datetime.fromisoformat(line["at"]),
            by_the_player=line["by_the_player"],
            reported=line["id"] == report.message_id,
        )
        for line in report.evidence.get("chat", [])
    ]
