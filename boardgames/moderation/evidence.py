"""A copy of what was there to see when a report was made. It never holds a move or a card."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from boardgames.accounts.models import User
from boardgames.chat import reading
from boardgames.chat.models import Message, Phrase
from boardgames.matches.models import Match
from boardgames.moderation.models import Report

LINES_BEFORE = 15
LINES_AFTER = 10
LINES_OF_A_MATCH = 50
_LINES_OF_THE_PLAYER = 500


@dataclass(frozen=True)
class Line:
    id: int
    name: str
    words: str
    at: datetime
    by_the_player: bool
    reported: bool


def gather(
    player: User, match: Match | None, message: Message | None, reporter: User | None = None
) -> dict[str, Any]:
    """A report quotes only what its author was shown, so an onlooker's opens no chat to staff."""
    shown = reading.ever_shown_to(reporter) if reporter else Message.objects.all()
    room = message.room if message else ""
    said = shown.filter(match=match, room=room).select_related("author") if match or room else None
    if said is None:
        lines = []
    elif message:
        before = said.filter(pk__lte=message.pk).reverse()[: LINES_BEFORE + 1]
        lines = [*list(before)[::-1], *said.filter(pk__gt=message.pk)[:LINES_AFTER]]
    else:
        # Or a player could bury a threat under small talk.
        typed = said.filter(author=player, phrase="").reverse()[:_LINES_OF_THE_PLAYER]
        lines = sorted({*said.reverse()[:LINES_OF_A_MATCH], *typed}, key=lambda line: line.pk)
    gathered = {"name": player.username, **_indexed([_copy(line, player) for line in lines])}
    if said is not None and (left_out := said.count() - len(lines)):
        gathered["left_out"] = left_out
    return gathered


def _indexed(chat: list[dict[str, Any]]) -> dict[str, Any]:
    """Authors are also keys, since SQLite cannot search a list."""
    return {"chat": chat, "authors": {f"player-{line['author']}": True for line in chat}}


def _quoting(author: User) -> QuerySet[Report]:
    return Report.objects.filter(evidence__authors__has_key=f"player-{author.pk}")


def _rewrite(report: Report, chat: list[dict[str, Any]]) -> None:
    report.evidence |= _indexed(chat)
    report.save(update_fields=["evidence"])


def hand_over_lines(guest: User, account: User) -> None:
    for report in _quoting(guest):
        for line in report.evidence["chat"]:
            if line["author"] == guest.pk:
                line["author"] = account.pk
        _rewrite(report, report.evidence["chat"])


def remove_lines(author: User) -> None:
    for report in _quoting(author):
        _rewrite(report, [line for line in report.evidence["chat"] if line["author"] != author.pk])


def _copy(message: Message, player: User) -> dict[str, object]:
    return {
        "id": message.pk,
        "author": message.author_id,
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


def quoted_from(player: User) -> set[int]:
    """The player's messages that a report on them quotes. Staff may read no others."""
    chats = Report.objects.filter(case__player=player).values_list("evidence__chat", flat=True)
    return {line["id"] for chat in chats for line in chat or () if line["by_the_player"]}
