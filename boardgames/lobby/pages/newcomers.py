"""Lets a visitor in as a guest, under the nickname that came with a form or a made-up one."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest

from boardgames.accounts import guests
from boardgames.accounts.models import User
from boardgames.web.refusals import Invalid, NotAllowed, Refusal, TooMany

GUEST_REFUSALS: dict[str | None, type[Refusal]] = {
    "guests_off": NotAllowed,
    "too_many_guests": TooMany,
}


def new_guest(request: HttpRequest) -> User:
    try:
        return guests.sign_in_new_guest(request, request.POST.get("nickname"))
    except ValidationError as error:
        raise GUEST_REFUSALS.get(error.code, Invalid)(
            error.messages[0], code=error.code or ""
        ) from None
