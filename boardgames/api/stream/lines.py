"""What a stream sends. Its keys are a promise: add to them, and change none."""

from enum import StrEnum
from typing import Annotated, Literal

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct

from boardgames.api.match_answer import match_json
from boardgames.matches.models import Status
from boardgames.matches.scene import Scene
from games.match_json import MatchJson
from games.match_json import about as _about

EMPTY = b"\n"


class Ending(StrEnum):
    TOKEN_ENDED = "token_ended"
    ACCOUNT_CLOSED = "account_closed"
    API_OFF = "api_off"
    TOO_MANY = "too_many_streams"
    FELL_BEHIND = "fell_behind"
    INTERRUPTED = "interrupted"


class MatchLine(Struct, frozen=True):
    type: Annotated[
        Literal["match", "challenge"], _about("`challenge` while it awaits your answer.")
    ]
    match: Annotated[MatchJson, _about("All of it, as it now stands.")]


class EndLine(Struct, frozen=True):
    type: Annotated[Literal["end"], _about("The stream's last line.")]
    code: Annotated[
        Ending,
        _about(
            "After `token_ended`, `account_closed` or `api_off`, stop."
            " After any other, pause and open it again."
        ),
    ]
    error: Annotated[str, _about("For people.")]


def is_challenge(scene: Scene, user_id: int, *, invited: bool) -> bool:
    """Only while it awaits an answer, so a program may join every one that it is sent."""
    return invited and scene.status == Status.WAITING and scene.seat_of(user_id) is None


def about(scene: Scene, user_id: int, *, invited: bool = False) -> bytes:
    """It takes no query. It is empty for a match that is closed to programs."""
    if scene.closed_to_programs:
        return b""
    challenge = is_challenge(scene, user_id, invited=invited)
    return _encode(MatchLine("challenge" if challenge else "match", match_json(scene, user_id)))


def last(ending: Ending) -> bytes:
    sentences = {
        Ending.TOKEN_ENDED: _("This token is unknown, or has ended."),
        Ending.ACCOUNT_CLOSED: _("This account can no longer play."),
        Ending.API_OFF: _("Programs are switched off on this site."),
        Ending.TOO_MANY: _("Too many streams are open. Try again later."),
        Ending.FELL_BEHIND: _("The stream was read too slowly. Open it again."),
        Ending.INTERRUPTED: _("The stream was interrupted. Open it again."),
    }
    return _encode(EndLine("end", ending, sentences[ending]))


def _encode(line: Struct) -> bytes:
    return msgspec.json.encode(line) + b"\n"
