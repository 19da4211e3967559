"""A form that is sent twice, or again because its answer was lost, has the outcome of one request.

Only a form with a key is treated so. A repeat waits for the first to end. It then gets the session
that the first began, and an answer of the kind that `receipts.Answer` names.
"""

import copy
from collections.abc import Callable, Iterator
from http import HTTPStatus
from http.cookies import SimpleCookie
from typing import Any, TypeVar

from django.conf import settings
from django.contrib import messages
from django.contrib.sessions.models import Session
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.utils.translation import gettext as _

from boardgames.web import form_keys, receipts
from boardgames.web.receipts import Answer, Form, Receipt
from boardgames.web.responses import by_htmx

V = TypeVar("V", bound=Callable[..., Any])

_REPEATED = "boardgames.repeated"
_SET_BY_SCRIPT = "detected_zone"
_LONGEST_ADDRESS = 2000
_RETRY_SECONDS = 3


def exempt(view: V) -> V:
    """For a view that tells a repeat by itself, as a move's does by its version."""
    view.repeats_exempt = True  # type: ignore[attr-defined]
    return view


def redraws(view: V) -> V:
    """For a view whose GET can show what its POST did, given `repeated_form`."""
    view.redraws_repeats = True  # type: ignore[attr-defined]
    return view


def repeated_form(request: HttpRequest) -> QueryDict | None:
    """In the GET that answers a repeat: the form, which has been carried out already."""
    return request.META.get(_REPEATED)


class RepeatsMiddleware:
    """It stands outside the session's middleware, so that it sees every cookie of an answer."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not form_keys.has_key(request) or _is_exempt(request):
            return _with_new_keys_after_back(request, self.get_response(request))
        form = Form(request)
        try:
            with form.alone():
                receipt = form.recall(Receipt)
                if receipt is None or not _resume_session(request, form, receipt):
                    return self._carry_out(request, form, None)
                if receipt.answer is Answer.AFRESH:
                    return self._carry_out(request, form, receipt)
        except receipts.StillRunning:
            return _still_running()
        if receipt.answer is Answer.SAME:
            response = _same_answer(receipt)
        else:
            response = self._as_it_stands(request)
        _add_cookies(request, response, receipt)
        return response

    def process_view(self, request: HttpRequest, view: object, *arguments: Any) -> None:
        if _REPEATED in request.META and not (by_htmx(request) or hasattr(view, "redraws_repeats")):
            request.META.pop(_REPEATED)
            messages.info(request, _("That was already done. Its result is shown only once."))

    def _carry_out(self, request: HttpRequest, form: Form, earlier: Receipt | None) -> HttpResponse:
        before, writes = _session_of(request), _Writes()
        with connection.execute_wrapper(writes):
            response = self.get_response(request)
        cookie = response.cookies.get(settings.SESSION_COOKIE_NAME)
        after, salt = cookie.value if cookie else before, earlier.salt if earlier else ""
        if after and after != before:
            salt = receipts.new_salt()
            key = form.session_key(salt)
            Session.objects.filter(pk=after).update(session_key=key)
            response.cookies[settings.SESSION_COOKIE_NAME] = after = key
        if earlier:
            _add_cookies(request, response, earlier)
        answer = _answer_to_a_repeat(response, stored=writes.seen)
        if answer is not Answer.AFRESH or salt:
            receipt = Receipt(
                answer,
                response.status_code,
                headers=dict(response.headers) if answer is Answer.SAME else {},
                cookies=list(_cookies_to_keep(response, answer)),
                session_before=earlier.session_before if earlier else receipts.digest(before),
                session_after=receipts.digest(after),
                salt=salt,
            )
            form.keep(receipt)
        return response

    def _as_it_stands(self, request: HttpRequest) -> HttpResponse:
        """What a GET gets from the form's address, or else from the nearest one above it."""
        request.META[_REPEATED] = request.POST
        for path in _upwards(request.path_info):
            response = self.get_response(_as_get(request, path))
            if response.status_code not in (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED):
                break
        return response


class _Writes:
    """Tells a page that shows what was done from one that shows a form's errors: both are 200."""

    seen = False

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        result = execute(sql, *arguments)
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and Session._meta.db_table not in sql:
            self.seen = True
        return result


def _is_exempt(request: HttpRequest) -> bool:
    route = is_valid_path(request.path_info)
    return not route or hasattr(route.func, "repeats_exempt")


def _answer_to_a_repeat(response: HttpResponse, *, stored: bool) -> Answer:
    if response.status_code >= HTTPStatus.BAD_REQUEST or response.streaming:
        return Answer.AFRESH
    if not response.content and len(response.serialize_headers()) < _LONGEST_ADDRESS:
        return Answer.SAME
    return Answer.AS_IT_STANDS if stored else Answer.AFRESH


def _same_answer(receipt: Receipt) -> HttpResponse:
    if onward := receipt.headers.get("Location"):
        return HttpResponseRedirect(onward, status=receipt.status, headers=receipt.headers)
    return HttpResponse(status=receipt.status, headers=receipt.headers)


def _session_of(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")


def _resume_session(request: HttpRequest, form: Form, receipt: Receipt) -> bool:
    """Give the request the session in which the first ended. False if it is no repeat after all.

    It is none once the browser has logged out or become someone else, so a code stays spent.
    """
    carried = receipts.digest(_session_of(request))
    if carried == receipt.session_after:
        return True
    if not receipt.session_after:
        return carried == receipt.session_before
    # Any other answer meanwhile has taken away the cookie of a session that the first ended.
    if not receipt.salt or carried not in (receipt.session_before, ""):
        return False
    key = form.session_key(receipt.salt)
    if not Session.objects.filter(pk=key).exists():
        return False
    request.COOKIES[settings.SESSION_COOKIE_NAME] = key
    return True


def _cookies_to_keep(response: HttpResponse, answer: Answer) -> Iterator[str]:
    for name, cookie in response.cookies.items():
        if name == settings.SESSION_COOKIE_NAME:
            blank = copy.deepcopy(cookie)
            blank.set(name, "", '""')
            yield blank.OutputString()
        elif answer is not Answer.AFRESH and name != settings.CSRF_COOKIE_NAME:
            yield cookie.OutputString()


def _add_cookies(request: HttpRequest, response: HttpResponse, receipt: Receipt) -> None:
    cookies = SimpleCookie()
    for line in receipt.cookies:
        cookies.load(line)
    if receipt.session_after and settings.SESSION_COOKIE_NAME in cookies:
        cookies[settings.SESSION_COOKIE_NAME] = _session_of(request)
    response.cookies.update({name: cookies[name] for name in cookies.keys() - response.cookies})


def _upwards(path: str) -> Iterator[str]:
    yield path
    while path != "/":
        path = path.rstrip("/").rpartition("/")[0] + "/"
        if is_valid_path(path):
            yield path


def _as_get(request: HttpRequest, path: str) -> HttpRequest:
    looking = copy.copy(request)
    looking.method, looking.POST = "GET", QueryDict()
    looking.path = request.path.removesuffix(request.path_info) + path
    looking.path_info = path
    return looking


def _with_new_keys_after_back(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Where no script gives a form a new key, Back has to fetch its page again."""
    has_form = settings.CSRF_COOKIE_NAME in response.cookies
    if has_form and request.method == "GET" and _SET_BY_SCRIPT not in request.COOKIES:
        patch_cache_control(response, no_store=True)
    return response


def _still_running() -> HttpResponse:
    response = HttpResponse(
        render_to_string("operations/still_running.html"),
        status=HTTPStatus.SERVICE_UNAVAILABLE,
        headers={"Retry-After": _RETRY_SECONDS},
    )
    add_never_cache_headers(response)
    return response
