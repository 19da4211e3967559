"""Where a `next` parameter may lead."""

from urllib.parse import quote

from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

_LONGEST = 1000
_NO_WAY_BACK = (
    *("account_", "mfa_", "accounts:", "lobby:home"),
    # Their addresses hold a secret.
    *("administration:invited", "notifications:unsubscribe"),
)


def own_path(asked: str) -> str:
    """The path if it is one on this site, and otherwise empty."""
    # Without the slash, `redirect` would take it for the name of a route.
    plain = asked.startswith("/") and asked.isprintable()
    return asked if plain and url_has_allowed_host_and_scheme(asked, None) else ""


def way_back(request: HttpRequest) -> str:
    """The query for a link to log in or sign up, after which the player is on this page again."""
    route = request.resolver_match
    if route and request.method == "GET" and not route.view_name.startswith(_NO_WAY_BACK):
        path = request.get_full_path()
    else:
        path = request.GET.get("next") or request.POST.get("next", "")
    return f"?next={quote(path)}" if own_path(path) and len(path) <= _LONGEST else ""
