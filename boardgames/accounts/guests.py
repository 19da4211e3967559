"""Players with a name and no password: how they arrive, come back, and become an account."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count

from django.conf import settings
from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from boardgames.accounts import names
from boardgames.accounts.models import Policy, User
from boardgames.accounts.preferences import Preferences
from boardgames.accounts.signals import guest_arrived
from boardgames.web import limits
from boardgames.web.refusals import TooMany

ANIMALS = ("Badger", "Finch", "Fox", "Hare", "Heron", "Lynx", "Otter", "Owl", "Robin", "Wren")
_SALT = "boardgames.accounts.guests"  # Another would end every private link.


def guest_of(request: HttpRequest) -> User | None:
    user = request.user
    return user if isinstance(user, User) and user.is_guest else None


def sign_in_new_guest(request: HttpRequest, nickname: str | None = None) -> User:
    """Create a guest during a POST, under a made-up name if none is given, and sign them in.

    A nickname that is taken gets a number.
    Raises ValidationError, with the code "guests_off", "too_many_guests" or that of a bad name.
    """
    if not Policy.current().guests_allowed:
        raise ValidationError(
            _("This site has no guests. You need an account to play."), code="guests_off"
        )
    wanted = "-".join(names.tidy(nickname or "").split())
    guest = User(username=wanted, is_guest=True)
    if wanted:
        names.validate_spelling(wanted)
        _is_free(guest)
    try:
        limits.count_request(request, "guests")
    except TooMany as refusal:
        raise ValidationError(
            _("Too many guests have come from your network. Wait ten minutes, or log in."),
            code=refusal.code,
        ) from None
    guest.set_unusable_password()
    for name in _numbered(wanted) if wanted else _made_up():
        guest.username = name
        if _is_free(guest):
            with suppress(ValidationError):  # It was taken just now.
                guest.save()
                break
    auth.login(request, guest)
    guest_arrived.send(User, request=request, user=guest)
    return guest


def _is_free(guest: User) -> bool:
    """Raises ValidationError for a reserved name."""
    try:
        guest.validate_name()
    except ValidationError as error:
        if error.code == "reserved":
            raise
        return False
    return True


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in chain(range(2, 10), _ever_larger_numbers()):
        stem = name[: names.MAX_LENGTH - len(f"-{number}")].rstrip(names.SEPARATORS)
        yield f"{stem}-{number}"


def _made_up() -> Iterator[str]:
    return (f"{secrets.choice(ANIMALS)}-{number}" for number in _ever_larger_numbers())


def _ever_larger_numbers() -> Iterator[int]:
    """Random, so that a free one is found in a few tries however many are taken."""
    return (secrets.randbelow(10**digits) for digits in count(2))


def key_of(guest: User) -> str:
    """The secret in a private link. A guest's unusable password is random; a new one ends it."""
    signature = salted_hmac(_SALT, f"{guest.pk} {guest.password}", algorithm="sha256")
    return signature.hexdigest()[:32]


def holder_of(number: int, key: str) -> User | None:
    guest = User.objects.filter(pk=number, is_guest=True, is_active=True).first()
    return guest if guest and constant_time_compare(key, key_of(guest)) else None


def merge(guest: User, account: User) -> None:
    """Give the account what the guest had. The guest remains only as its past opponent."""
    Preferences.of_player(guest).offer_to(account)
    import_string(settings.GUEST_MERGE)(guest, account)
