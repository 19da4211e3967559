"""How often one visitor may do a thing, by a page, a socket or a token. See `settings.LIMITS`.

allauth does most of the counting: in the cache that all processes share, under a lock, and with an
expiry on every write. Counting can wait for Redis, so a socket does it in a thread.
"""

import math
import time
from collections.abc import Callable
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django.conf import settings
from django.core.cache import cache
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from boardgames.web.refusals import TooMany

_WAIT = "boardgames.retry_after"
_CLOCKS_DIFFER_BY = timedelta(seconds=3)


def count(action: str, key: int | str) -> None:
    """Count one use by `key`, such as a player's id, or raise `TooMany`. A refusal is no use."""
    _most, seconds = settings.LIMITS[action]
    # A blank request, as allauth lets every GET pass and needs nothing else to count by a key.
    if not ratelimit.consume(HttpRequest(), action=action, key=str(key)):
        raise _too_often(action, seconds)


def count_by_period(action: str, key: int | str) -> None:
    """For rates at which `count` would keep a long list. Each period of the clock starts afresh."""
    most, seconds = settings.LIMITS[action]
    period, gone = divmod(time.time(), seconds)
    name = f"{action}:{key}:{period:.0f}"
    try:
        used = cache.incr(name)
    except ValueError:
        used = 1 if cache.add(name, 1, 2 * seconds) else 2
    if used > most:
        raise _too_often(action, math.ceil(seconds - gone))


def _too_often(action: str, retry_after: int) -> TooMany:
    (most, seconds), now = settings.LIMITS[action], timezone.now()
    limit = {"most": most, "span": timeuntil(now + timedelta(seconds=seconds), now)}
    sentence = _("That was tried too often: the limit is %(most)s in %(span)s. Try again later.")
    return TooMany(sentence % limit, code=f"too_many_{action}", retry_after=retry_after)


def forget(action: str, key: int | str) -> None:
    ratelimit.clear(HttpRequest(), action=action, key=str(key))


def count_request(request: HttpRequest, action: str, key: int | str | None = None) -> None:
    """Without a key, by the visitor's network. However the refusal is shown, it says its wait."""
    if key is None:
        key = network_of_request(request)
    try:
        count(action, key)
    except TooMany as refusal:
        note_wait(request, refusal.retry_after)
        raise


def visitor_of(request: HttpRequest) -> str:
    """A key for what anyone may do. A club shares one network, so a player counts alone."""
    return str(request.user.pk or network_of_request(request))


def made_within(span: timedelta) -> Q:
    """For a limit that counts rows. Not those dated ahead, from before the clock was set back."""
    now = timezone.now()
    return Q(created_at__gt=now - span, created_at__lt=now + _CLOCKS_DIFFER_BY)


def note_wait(request: HttpRequest, seconds: int) -> None:
    """For `Retry-After`, should this request be answered with 429."""
    request.META[_WAIT] = seconds


def network_of(client: str) -> str:
    """One household has a whole /64 of IPv6 addresses."""
    address = ip_address(client)
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def network_of_request(request: HttpRequest) -> str:
    return network_of(get_adapter().get_client_ip(request))


class LimitsMiddleware:
    """Gives every 429 a `Retry-After`, and shows a `TooMany` that its view did not."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == TooMany.status:
            response.setdefault("Retry-After", request.META.get(_WAIT, TooMany.retry_after))
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooMany):
            return None
        note_wait(request, error.retry_after)
        return render(request, "429.html", {"refusal": error}, status=error.status)
