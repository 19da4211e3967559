"""Cleans every field and every link on the way in, so that no form or view has to."""

from collections.abc import Callable

import regex
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path, iri_to_uri

from boardgames.web import text

_View = Callable[[HttpRequest], HttpResponse]

_AS_SENT = "boardgames.as_sent"
_LONGEST_LINK = 2000
_STRAY = r"[^\p{Latin}0-9/\p{Cc}\ufffd]"
# A key may end in - or _, so those are stray only after a slash.
_AFTER_A_PATH = regex.compile(rf"(?<=/){_STRAY}{{1,40}}$|(?:(?![_-]){_STRAY}){{1,40}}$")
# A form would have escaped the first of these, so they were not typed in a search.
_AFTER_A_QUERY = regex.compile(r"\.?[)\],;!][.)\],;!]{0,9}$")


def is_password(field_name: str) -> bool:
    """A password is never cleaned: a stored one may hold anything."""
    return "password" in field_name


def as_sent(request: HttpRequest) -> QueryDict:
    """The form before it was cleaned, for a field that holds a file's contents."""
    sent: QueryDict = request.META.get(_AS_SENT, request.POST)
    return sent


def clean_fields(get_response: _View) -> _View:
    def middleware(request: HttpRequest) -> HttpResponse:
        request.META[_AS_SENT] = request.POST
        request.GET, request.POST = _cleaned(request.GET), _cleaned(request.POST)  # type: ignore[assignment]
        return get_response(request)

    return middleware


def mend_links(get_response: _View) -> _View:
    """Leads on from a link that took the end of its sentence with it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_a_link = request.method in ("GET", "HEAD") and "HX-Request" not in request.headers
        if is_a_link and (meant := _link_meant(request)):
            return HttpResponseRedirect(meant)
        return get_response(request)

    return middleware


def _cleaned(fields: QueryDict) -> QueryDict:
    cleaned = fields
    for name, values in fields.lists():
        if not is_password(name) and values != (plain := [*map(text.clean, values)]):
            cleaned = fields.copy() if cleaned is fields else cleaned
            cleaned.setlist(name, plain)
    return cleaned


def _link_meant(request: HttpRequest) -> str | None:
    sent_path, sent_query = request.path_info, request.META.get("QUERY_STRING", "")
    if len(sent_path) + len(sent_query) > _LONGEST_LINK:
        return None
    path = _AFTER_A_PATH.sub("", text.clean(sent_path))
    query = sent_query if "(" in sent_query else _AFTER_A_QUERY.sub("", sent_query)
    if (path, query) == (sent_path, sent_query):
        return None
    for known in filter(is_valid_path, (path, f"{path}/")):
        address = escape_uri_path(request.path.removesuffix(sent_path) + known)
        return f"{address}?{iri_to_uri(query)}" if query else address
    return None
