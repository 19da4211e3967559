"""The chat beside a match's board, or on a room's page."""

from collections.abc import Iterator

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from boardgames.accounts.models import Policy, User
from boardgames.chat import reading, talking, text
from boardgames.chat.models import MAX_LENGTH, Phrase
from boardgames.chat.rooms import Room
from boardgames.matches.models import Match, Status
from boardgames.matches.pages import panels
from boardgames.web.paging import Excerpt
from boardgames.web.responses import by_htmx

MAX_SHOWN = 100
IN_PLAY = (Phrase.HELLO, Phrase.LUCK, Phrase.WELL_PLAYED, Phrase.THANKS)
AFTERWARDS = (Phrase.GOOD_GAME, Phrase.BYE, Phrase.WELL_PLAYED, Phrase.THANKS)


@panels.side.register
def _panel(request: HttpRequest, match: Match) -> tuple[str, dict[str, object]] | None:
    drawn = chat(request, match)
    if drawn or match.status != Status.WAITING or not request.user.is_authenticated:
        return drawn
    # They may take a seat without leaving the page.
    return "chat/panel.html", {**_addresses(match), "hidden": True, "max_length": MAX_LENGTH}


def chat(request: HttpRequest, match: Match | Room) -> tuple[str, dict[str, object]] | None:
    reader = request.user
    if not isinstance(reader, User):
        return None
    if not (reading.has_chat(match, reader) or _had_chat(request, match, reader)):
        return None
    lines = Excerpt(reading.seen_by(reader, match).select_related("author").reverse(), MAX_SHOWN)
    if reading.is_closed(match) and not lines:
        return None
    return "chat/panel.html", {
        **_addresses(match),
        "lines": lines[::-1],
        "silence": talking.why_silent(match, reader),
        "notes": [] if reader.chat_off else list(_notes(match, reader, lines.left_out)),
        "phrases": AFTERWARDS if match.ended_at else IN_PLAY,
        "max_length": MAX_LENGTH,
        # A plain form that was refused gets its text back.
        "draft": text.tidy(request.POST.get("text", "")[: 2 * MAX_LENGTH]),
    }


def _addresses(place: Match | Room) -> dict[str, str]:
    if isinstance(place, Room):
        # A room has one route, whose form says what is asked.
        own = dict.fromkeys(("chat_url", "on_url", "off_url"), place.chat_url)
        return {**own, "page_url": place.page_url}
    routes = {f"{name}_url": f"chat:{name}" for name in ("chat", "on", "off")}
    own = {key: reverse(route, args=[place.code]) for key, route in routes.items()}
    return {**own, "page_url": place.get_absolute_url()}


def _had_chat(request: HttpRequest, match: Match | Room, reader: User) -> bool:
    """A page that was open when chat was switched off keeps its panel, to say so."""
    from_the_panel = by_htmx(request) or "text" in request.POST or "phrase" in request.POST
    if isinstance(match, Room):
        return from_the_panel and match.admits(reader)
    return from_the_panel and bool(match.seat_of(reader)) and not match.is_practice


def _notes(match: Match | Room, reader: User, left_out: int) -> Iterator[str]:
    """What the reader does not see, and who would not see what they write. Never for a block."""
    if left_out:
        yield _("Only the latest %(number)s messages are shown.") % {"number": MAX_SHOWN}
    if isinstance(match, Room):
        if match.has_guests and not reader.is_guest and Policy.current().guests_allowed:
            yield _("Guests see only the preset messages.")
        return
    for other in (seat.user for seat in match.seated if seat.user and seat.user != reader):
        if other.is_bot:
            yield _("%(name)s is a program, and does not read the chat.") % {"name": other}
        elif other.chat_off:
            yield _("%(name)s has switched chat off.") % {"name": other.username}
        elif other.is_guest and not reader.is_guest:
            yield _("%(name)s is a guest, and sees only the preset messages.") % {
                "name": other.username
            }
