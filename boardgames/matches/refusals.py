"""Why a change to a match was not made, in a player's words and as an HTTP status."""

from http import HTTPStatus


class Refusal(Exception):
    status: HTTPStatus

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class NotAllowed(Refusal):
    status = HTTPStatus.FORBIDDEN


class Outdated(Refusal):
    """The match has moved on. It is nobody's fault, and is shown without alarm."""

    status = HTTPStatus.CONFLICT


class Invalid(Refusal):
    status = HTTPStatus.UNPROCESSABLE_ENTITY


class TooMany(Refusal):
    status = HTTPStatus.TOO_MANY_REQUESTS
