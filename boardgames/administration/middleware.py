import re
from typing import Any

from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import TO_FIELD_VAR
from django.core.exceptions import BadRequest
from django.http import HttpRequest

from boardgames.accounts.middleware import Middleware

ROW_NUMBERS = (ACTION_CHECKBOX_NAME, "groups", "user_permissions")
LONGEST_ADDRESS = 8_000
"""The admin redirects to what it was asked, and Django raises on a very long redirect."""


class AdminInputMiddleware(Middleware):
    """Django's admin uses these unchecked, and then raises."""

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        if not request.resolver_match or request.resolver_match.app_name != "admin":
            return
        asked = [request.path, *(one for _name, many in request.GET.lists() for one in many)]
        numbers = [one for name in ROW_NUMBERS for one in request.POST.getlist(name)]
        if "\0" in "".join(asked) or not all(re.fullmatch("[0-9]{1,18}", n) for n in numbers):
            raise BadRequest
        to_fields = request.GET.getlist(TO_FIELD_VAR) + request.POST.getlist(TO_FIELD_VAR)
        if "" in to_fields or len(request.get_full_path()) > LONGEST_ADDRESS:
            raise BadRequest
