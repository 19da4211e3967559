"""What visitors and the log are told while the database is away or the disk is full."""

import logging
import sqlite3
import sys
from collections.abc import Callable
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from boardgames.settings import disk
from boardgames.web.transactions import is_deadlock

RETRY_SECONDS = 3


def is_outage(error: object) -> bool:
    if isinstance(error, OSError):
        return disk.is_full(error)
    if not isinstance(error, OperationalError | InterfaceError) or is_deadlock(error):
        return False
    # SQLite raises the same class for a wrong query, which is a bug and needs its traceback.
    code = getattr(error.__cause__, "sqlite_errorcode", 0) % 256  # Less its extended part.
    return code not in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_SCHEMA)


def unavailable(content: str, content_type: str | None = None) -> HttpResponse:
    response = HttpResponse(content, content_type, 503, headers={"Retry-After": RETRY_SECONDS})
    add_never_cache_headers(response)
    response._has_been_logged = True  # type: ignore[attr-defined]  # Its cause has been.
    return response


def note_cause(request: HttpRequest | None, **kwargs: Any) -> None:
    """Django makes a 500 of an error in a middleware before any other can see it."""
    if request is not None and is_outage(sys.exception()):
        request.META["boardgames.outage"] = True


class OutageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == 500 and "boardgames.outage" in request.META:
            return unavailable(render_to_string("503.html", {"posted": request.method == "POST"}))
        return response


class InBrief(logging.Filter):
    """Whichever request or lane meets an outage logs the same line, which is then not repeated."""

    def filter(self, record: logging.LogRecord) -> bool:
        mentioned = [record.exc_info and record.exc_info[1], *(record.args or ())]
        if error := next(filter(is_outage, mentioned), None):
            record.msg = "Cannot read or store data: %s"
            record.args = (str(error).partition("\n")[0],)
            record.exc_info = record.exc_text = None
        return True
