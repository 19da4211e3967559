"""Every refusal under the API's address has one shape, whichever part of the site makes it."""

from http import HTTPStatus
from typing import Annotated

import msgspec
from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from boardgames.web.refusals import NotAllowed, Refusal, TooMany
from games.match_json import about

JSON = "application/json"


class RefusalJson(msgspec.Struct, frozen=True):
    code: Annotated[str, about("For programs. It never changes.")]
    error: Annotated[str, about("For people, in the language of `Accept-Language`.")]


class Unknown(Refusal):
    status = HTTPStatus.UNAUTHORIZED
    code = "bad_token"


class Missing(Refusal):
    status = HTTPStatus.NOT_FOUND
    code = "not_found"


class NoSuchMatch(Missing):
    code = "no_such_match"

    def __init__(self) -> None:
        super().__init__(_("There is no such match."))


class WrongMethod(Refusal):
    status = HTTPStatus.METHOD_NOT_ALLOWED
    code = "wrong_method"


class ClosedToPrograms(NotAllowed):
    code = "closed_to_programs"

    def __init__(self) -> None:
        super().__init__(
            _("A program cannot take part in a rated match, or in an event that admits no bots.")
        )


_BY_STATUS = {
    400: ("bad_request", gettext_lazy("The site could not read this request.")),
    404: ("not_found", gettext_lazy("There is nothing at this address.")),
    408: ("too_slow", gettext_lazy("The request took too long to arrive.")),
    413: ("too_large", gettext_lazy("A request can have at most %(size)s bytes.")),
    429: ("busy", gettext_lazy("The site is busy. Try again in a moment.")),
    500: ("server_error", gettext_lazy("Something went wrong on the site.")),
    503: ("unavailable", gettext_lazy("The site cannot reach its data. Try again in a moment.")),
}


def body_for(status: int) -> bytes:
    """For a refusal that is made before or outside any route, and has only a status."""
    code, sentence = _BY_STATUS.get(status, _BY_STATUS[500 if status >= 500 else 400])
    words = str(sentence) % {"size": settings.DATA_UPLOAD_MAX_MEMORY_SIZE}
    return msgspec.json.encode(RefusalJson(code, words))


def response_to(refusal: Refusal) -> HttpResponse:
    body = msgspec.json.encode(RefusalJson(refusal.code, str(refusal.message)))
    response = HttpResponse(body, JSON, refusal.status)
    if isinstance(refusal, TooMany):
        response["Retry-After"] = refusal.retry_after
    if isinstance(refusal, Unknown):
        response["WWW-Authenticate"] = "Bearer"
    return response
