"""How someone likes the site.

A visitor's choices live in cookies. A player's live on their row, and are mirrored in the same
cookies, so that the language and the time zone are known before anything reads that row. One
more cookie marks them as a player's, so that they pass to nobody who uses the browser next.
"""

import zoneinfo
from dataclasses import asdict, dataclass, fields
from datetime import timedelta
from functools import cache
from typing import Any, Self

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from boardgames.accounts.models import Theme, User

DETECTED_ZONE_COOKIE = "detected_zone"
COOKIE_AGE = timedelta(days=365)
_MIRROR_COOKIE = "players_preferences"


@cache
def time_zones() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


@dataclass(frozen=True)
class Preferences:
    """An empty value leaves the choice to the browser."""

    theme: str = ""
    sound: bool = False
    confirm_moves: bool = False
    language: str = ""
    time_zone: str = ""

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        user = getattr(request, "user", None)
        return cls.of_player(user) if isinstance(user, User) else cls.of_visitor(request)

    @classmethod
    def of_visitor(cls, request: HttpRequest) -> Self:
        return cls() if request.COOKIES.get(_MIRROR_COOKIE) else cls.in_cookies(request)

    @classmethod
    def of_player(cls, player: User) -> Self:
        return cls(**{field.name: getattr(player, field.name) for field in fields(cls)})

    @classmethod
    def in_cookies(cls, request: HttpRequest) -> Self:
        theme, language, zone = (
            request.COOKIES.get(_cookie(name), "") for name in ("theme", "language", "time_zone")
        )
        return cls(
            theme=theme if theme in Theme.values else "",
            sound=bool(request.COOKIES.get("sound")),
            confirm_moves=bool(request.COOKIES.get("confirm_moves")),
            language=language if language in dict(settings.LANGUAGES) else "",
            time_zone=zone if zone and zone in time_zones() else "",
        )

    def store_on(self, player: User) -> None:
        for name, value in asdict(self).items():
            setattr(player, name, value)
        player.save(update_fields=list(asdict(self)))

    def offer_to(self, player: User) -> None:
        """They take them unless they have made choices of their own."""
        if Preferences.of_player(player) == Preferences() != self:
            self.store_on(player)

    def set_cookies(self, request: HttpRequest, response: HttpResponse) -> None:
        """Only those that differ from the request's."""
        mirrored = request.user.is_authenticated and self != Preferences()
        known = asdict(self.in_cookies(request))
        known[_MIRROR_COOKIE] = bool(request.COOKIES.get(_MIRROR_COOKIE))
        for name, value in {**asdict(self), _MIRROR_COOKIE: mirrored}.items():
            if value == known[name]:
                continue
            if value:
                response.set_cookie(
                    _cookie(name),
                    str(value),
                    max_age=COOKIE_AGE,
                    samesite="Lax",
                    secure=settings.SESSION_COOKIE_SECURE,
                )
            else:
                response.delete_cookie(_cookie(name), samesite="Lax")


def _cookie(name: str) -> str:
    return settings.LANGUAGE_COOKIE_NAME if name == "language" else name


def mirror(request: HttpRequest, response: HttpResponse) -> None:
    """Bring the cookies up to date with whoever is here now, unless the view has done so."""
    if _MIRROR_COOKIE not in response.cookies:
        Preferences.of(request).set_cookies(request, response)


def time_zone_of(request: HttpRequest) -> str:
    for cookie in ("time_zone", DETECTED_ZONE_COOKIE):
        if (zone := request.COOKIES.get(cookie)) and zone in time_zones():
            return zone
    return settings.TIME_ZONE


@receiver(user_logged_in)
def keep_what_the_visitor_chose(request: HttpRequest, user: User, **kwargs: Any) -> None:
    Preferences.of_visitor(request).offer_to(user)
