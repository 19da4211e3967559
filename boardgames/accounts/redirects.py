"""Where a `next` parameter may lead."""

from django.utils.http import url_has_allowed_host_and_scheme


def own_path(asked: str) -> str:
    """The path if it is one on this site, and otherwise empty."""
    # Without the slash, `redirect` would take it for the name of a route.
    plain = asked.startswith("/") and asked.isprintable()
    return asked if plain and url_has_allowed_host_and_scheme(asked, None) else ""
