"""A guest's mute, bar or ban stays on their browser, for whoever starts anew there.

A cookie carries it, and no address is looked at, so a club's other devices are spared. So is
anyone who logs in there to an account that they already had.
"""

import json
from datetime import datetime
from typing import Any

from allauth.account.signals import user_signed_up
from django.conf import settings
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from boardgames.accounts import guests
from boardgames.accounts.middleware import Middleware, has_read_user
from boardgames.accounts.models import User
from boardgames.accounts.signals import guest_arrived
from boardgames.moderation import standing
from boardgames.moderation.merging import LONGEST_PASSED_ON
from boardgames.moderation.models import Sanction
from boardgames.web.transactions import action

COOKIE = "guest_sanctions"


class GuestSanctionsMiddleware(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        visitor = request.user  # Who came, though this request may log them out.
        response = self.get_response(request)
        if has_read_user(request):
            for player in (request.user, visitor):
                if isinstance(player, User) and _remember(player, request, response):
                    break
        return response


def _remember(player: User, request: HttpRequest, response: HttpResponse) -> bool:
    """Whether the cookie speaks of this player."""
    ends = {kind: getattr(player, column) for kind, column in standing.COLUMNS.items()}
    terms = {kind: end.isoformat() for kind, end in ends.items() if end and end > timezone.now()}
    if terms and player.is_guest:
        response.set_signed_cookie(
            COOKIE,
            json.dumps([player.pk, terms]),
            max_age=LONGEST_PASSED_ON,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return True
    if not terms and (kept := _read(request)) and kept[0] == player.pk:
        response.delete_cookie(COOKIE, samesite="Lax")
        return True
    return False


def _read(request: HttpRequest) -> Any:
    kept = request.get_signed_cookie(COOKIE, None, max_age=LONGEST_PASSED_ON)
    return kept and json.loads(kept)


@receiver([guest_arrived, user_signed_up])
def _pass_on(request: HttpRequest, user: User, **kwargs: Any) -> None:
    # A guest who signs up stays the same player, with their own record.
    was_a_guest = not user.is_guest and guests.guest_of(request)
    if (kept := _read(request)) and not was_a_guest:
        _copy_to(user, _left_by(*kept))


def _left_by(number: int, terms: dict[str, str]) -> list[Sanction]:
    """The cookie's own word counts only where the guest has been deleted."""
    if guest := User.objects.filter(pk=number, deleted_at=None).first():
        return [
            Sanction(
                kind=given.kind,
                until=given.until,
                reason=given.reason,
                moderator_id=given.moderator_id,
                original_id=given.original_id or given.pk,
            )
            for given in guest.sanctions.in_force().filter(kind__in=standing.COLUMNS)
        ]
    return [Sanction(kind=kind, until=datetime.fromisoformat(end)) for kind, end in terms.items()]


@action
def _copy_to(newcomer: User, sanctions: list[Sanction]) -> None:
    now = timezone.now()
    standing.lock(newcomer)
    for sanction in sanctions:
        if sanction.until and sanction.until > now:
            sanction.player, sanction.as_guest = newcomer, True
            sanction.until = min(sanction.until, now + LONGEST_PASSED_ON)
            sanction.save()
    standing.derive(newcomer, reload_pages=False)
