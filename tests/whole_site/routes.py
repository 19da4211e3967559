"""The site's routes, and the table in routes.txt of what each role gets from them."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl

from django.urls import URLResolver, get_resolver

ROLES = ("visitor", "guest", "player", "banned", "moderator", "administrator", "owner")
ANYTHING = "any"


@dataclass(frozen=True)
class Row:
    method: str
    """HTMX is a GET that htmx sends."""
    path: str
    query: dict
    form: dict
    answers: dict

    def __str__(self):
        return f"{self.method} {self.path}"

    @property
    def insider(self):
        """The role whose request goes furthest."""
        if self.path.startswith(("/admin", "/moderation")):
            return "administrator"
        signs_in = "nickname" in self.form or self.path.endswith(("/signup/", "/login/"))
        return "visitor" if signs_in else "owner"


def views(patterns=None, prefix=""):
    """Each route as `ResolverMatch.route` spells it, with its view."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from views(entry.url_patterns, route)
        else:
            yield route, entry.callback


def _row(line):
    method, address, *rest = line.split()
    path, _, query = address.partition("?")
    form = parse_qsl("".join(rest[len(ROLES) :]), keep_blank_values=True)
    answers = dict(zip(ROLES, rest[: len(ROLES)], strict=True))
    return Row(method, path, dict(parse_qsl(query)), dict(form), answers)


def admin_rows():
    objects = {"user": "{owner_id}", "match": "{playing_id}", "emailaddress": "{address_id}"}
    for route, _view in views():
        if route.startswith("admin/") and route not in ("admin/login/", "admin/logout/"):
            path = re.sub(r"\(\?P<.*\)", "accounts", route).removesuffix("$")
            number = next((pk for model, pk in objects.items() if f"/{model}/" in path), "1")
            path = re.sub(r"<.*?>", number, path)
            yield _row(f"GET /{path} in in in ban in {ANYTHING} in")


def rows():
    lines = Path(__file__).with_name("routes.txt").read_text().splitlines()
    return [*(_row(line) for line in lines if line and line[0] != "#"), *admin_rows()]
