from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from boardgames.accounts.middleware import Middleware, has_read_user
from boardgames.accounts.models import User
from boardgames.notifications import reading
from boardgames.notifications.models import Notification, Reader
from boardgames.notifications.push import devices
from boardgames.web.responses import opens_a_page

SESSION_KEY = "reader"


class ReaderMiddleware(Middleware):
    """Marks a match's notices read as it opens, and remembers how to write to its reader."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        known = opens_a_page(request) and has_read_user(request)
        if known and isinstance(player := request.user, User):
            if has_push := devices.SESSION_KEY in request.session:
                devices.follow_login(request, player)
            if has_push or player.email:
                _remember(request, player)
        return response

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> None:
        name = request.resolver_match.view_name if request.resolver_match else ""
        if name == "matches:match" and opens_a_page(request) and request.user.pk:
            notices = Notification.objects.filter(match__code=kwargs["code"])
            reading.mark_read(request.user.pk, notices)


def _remember(request: HttpRequest, user: User) -> None:
    seen = {
        "language": translation.get_language() or settings.LANGUAGE_CODE,
        "time_zone": timezone.get_current_timezone_name(),
        "origin": f"{request.scheme}://{request.get_host()}",
    }
    if request.session.get(SESSION_KEY) != seen:
        Reader.objects.update_or_create(user=user, defaults=seen)
        request.session[SESSION_KEY] = seen
