"""Which browsers get a player's pushes, and the key by which the site is known to them."""

import hashlib
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.accounts.preferences import COOKIE_AGE
from boardgames.notifications.models import Device, PushKey
from boardgames.web import limits
from boardgames.web.refusals import Invalid
from boardgames.web.transactions import action

MOST_FOR_A_PLAYER = 10
SESSION_KEY = "push"
"""Holds the id of this browser's `Device`, and its `login`."""
_COOKIE = "push_device"
"""Holds that id too, since a device outlasts a session that expires."""

# Strict, so that every library reads the same host in it.
_ENDPOINT = re.compile(r"https://([a-z0-9.-]+(?::[0-9]{1,5})?)/[A-Za-z0-9_.~%:/?&=+-]+")
_AUTH_BYTES = 16


def site_key() -> PushKey:
    return PushKey.objects.first() or PushKey.objects.get_or_create(pk=1, defaults=_new_key())[0]


def _new_key() -> dict[str, str]:
    key = ec.generate_private_key(ec.SECP256R1())
    parts = {
        "private": key.private_numbers().private_value.to_bytes(32),
        "public": key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint),
    }
    return {name: urlsafe_b64encode(part).decode().rstrip("=") for name, part in parts.items()}


def is_known_service(endpoint: str) -> bool:
    if len(endpoint) > Device.LONGEST_ENDPOINT or not (found := _ENDPOINT.fullmatch(endpoint)):
        return False
    host = found[1]
    return any(
        host.endswith(known) if known.startswith(".") else host == known
        for known in settings.PUSH_HOSTS
    )


def _are_keys(p256dh: str, auth: str) -> bool:
    if not (re.fullmatch(r"[\w-]{87}=?", p256dh) and re.fullmatch(r"[\w-]{22}(==)?", auth)):
        return False
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(
            ec.SECP256R1(), urlsafe_b64decode(p256dh + "==")
        )
        return len(urlsafe_b64decode(auth + "==")) == _AUTH_BYTES
    except ValueError:
        return False


def login_of(player: User) -> str:
    return hashlib.sha256(player.get_session_auth_hash().encode()).hexdigest()


@action
def add(player: User, endpoint: str, p256dh: str, auth: str) -> Device:
    """A browser has one subscription, which passes to whoever turns push on there."""
    if not is_known_service(endpoint):
        raise Invalid(
            _("This site does not know your browser’s push service. Whoever runs it can add it."),
            code="unknown_push_service",
        )
    if not _are_keys(p256dh, auth):
        raise Invalid(_("Your browser sent keys that cannot be read."), code="bad_push_keys")
    limits.count("push_devices", player.pk)
    fields = {
        "user": player,
        "p256dh": p256dh,
        "auth": auth,
        "login": login_of(player),
        "error": "",
    }
    device, _created = Device.objects.update_or_create(endpoint=endpoint, defaults=fields)
    older = player.devices.exclude(pk=device.pk).order_by("-pk")[MOST_FOR_A_PLAYER - 1 :]
    Device.objects.filter(pk__in=list(older.values_list("pk", flat=True))).delete()
    return device


def of_browser(request: HttpRequest) -> Device | None:
    number, _login = request.session.get(SESSION_KEY, (None, ""))
    return Device.objects.filter(pk=number, user=request.user.pk).first() if number else None


def remember(request: HttpRequest, response: HttpResponse, device: Device) -> None:
    if (earlier := of_browser(request)) and earlier != device:
        earlier.delete()
    request.session[SESSION_KEY] = device.pk, device.login
    response.set_signed_cookie(
        _COOKIE,
        str(device.pk),
        max_age=COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


@receiver(user_logged_in)
def _take_over_browser(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Its pushes go on for the same player, and end for any other."""
    number = request.get_signed_cookie(_COOKIE, default=None)
    if not (number and (device := Device.objects.filter(pk=number).first())):
        return
    if device.user_id == user.pk:
        request.session[SESSION_KEY] = device.pk, device.login
    else:
        device.delete()


def follow_login(request: HttpRequest, player: User) -> None:
    """The browser that changes a password stays logged in, and so keeps its pushes."""
    number, login = request.session[SESSION_KEY]
    if login != (present := login_of(player)):
        Device.objects.filter(pk=number, user=player).update(login=present)
        request.session[SESSION_KEY] = number, present


@receiver(user_logged_out)
def forget_browser(request: HttpRequest, **kwargs: Any) -> None:
    if device := of_browser(request):
        device.delete()
    request.session.pop(SESSION_KEY, None)
