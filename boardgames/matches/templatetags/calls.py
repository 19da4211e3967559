from django import template
from django.http import HttpRequest

from boardgames.accounts.models import User
from boardgames.matches.pages.call_bar import Bar

register = template.Library()


@register.inclusion_tag("site/calls.html")
def call_bar(request: HttpRequest, here: str = "") -> dict[str, object]:
    """`here` is the page's own path, where that may differ from the request's."""
    player = getattr(request, "user", None)
    if not isinstance(player, User) or player.is_banned:
        return {}
    here = here or request.path
    return {"here": here, "bar": Bar.of(player, here).fields()}
