import re
from typing import Any

from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest
from django.http import HttpRequest

from boardgames.accounts.middleware import Middleware

ROW_NUMBERS = (ACTION_CHECKBOX_NAME, "groups", "user_permissions")


class AdminInputMiddleware(Middleware):
    """Django's admin hands these to the database unchecked, which then raises."""

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        if not request.resolver_match or request.resolver_match.app_name != "admin":
            return
        asked = [request.path, *(one for _name, many in request.GET.lists() for one in many)]
        numbers = [one for name in ROW_NUMBERS for one in request.POST.getlist(name)]
        if "\0" in "".join(asked) or not all(re.fullmatch("[0-9]{1,18}", n) for n in numbers):
            raise BadRequest
