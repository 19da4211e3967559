"""Why an action was not carried out: in a player's words, as a code, and as an HTTP status."""

from http import HTTPStatus


class Refusal(Exception):
    status: HTTPStatus
    code = "refused"
    """For programs. It never changes, whatever becomes of the sentence."""

    def __init__(self, message: str = "", *, code: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code


class NotAllowed(Refusal):
    status = HTTPStatus.FORBIDDEN
    code = "not_allowed"


class Outdated(Refusal):
    """Things have moved on. It is nobody's fault, and is shown without alarm."""

    status = HTTPStatus.CONFLICT
    code = "outdated"


class Invalid(Refusal):
    status = HTTPStatus.UNPROCESSABLE_ENTITY
    code = "invalid"


class TooMany(Refusal):
    status = HTTPStatus.TOO_MANY_REQUESTS
    code = "too_many"
    retry_after = 300
    """Seconds after which to try again. The default is for a limit that knows no better."""

    def __init__(self, message: str, *, code: str = "", retry_after: int = 0) -> None:
        super().__init__(message, code=code)
        self.retry_after = retry_after or self.retry_after
