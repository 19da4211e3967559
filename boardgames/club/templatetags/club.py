from django import template
from django.http import HttpRequest

from boardgames.accounts import membership
from boardgames.accounts.models import User
from boardgames.accounts.redirects import own_path
from boardgames.club import outsiders, seat_links
from boardgames.web.paging import Excerpt

register = template.Library()

_EVENTS_SHOWN = 5


@register.simple_tag
def seat_link(request: HttpRequest) -> seat_links.SeatLink | None:
    """The table or tournament that sent an outsider to log in."""
    if not membership.is_outsider(request.user):
        return None
    return seat_links.to_page(own_path(request.GET.get("next") or request.POST.get("next", "")))


register.filter("is_open_to", lambda link, visitor: link.is_open_to(visitor))


@register.simple_tag
def recent_events(guest: User) -> Excerpt:
    return Excerpt(outsiders.events_of(guest).order_by("-pk"), _EVENTS_SHOWN)
