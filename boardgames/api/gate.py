"""Takes a program's request past all that is there for pages: sessions, CSRF, redirects and HTML.

The API has a URLconf of its own. So django-ninja is imported only on a site that has a use for it.
"""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve, reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from boardgames.accounts.models import Policy
from boardgames.api import refusals
from boardgames.web.refusals import NotAllowed

PREFIX = "/api/v1/"
_REFERENCE = "/api/"
_URLCONF = "boardgames.api.v1"

_View = Callable[[HttpRequest], HttpResponse]


def is_for_api(path: str) -> bool:
    """With a wrong version or none, too: a program that slips should still be told in JSON."""
    return path.startswith(_REFERENCE) and path.removeprefix(_REFERENCE)[:1].isalnum()


def json_only(get_response: _View) -> _View:
    """Stands outside the middleware that draws error pages, and rewords them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_for_api(request.path_info):
            return get_response(request)
        request.COOKIES = {}
        response = get_response(request)
        failed = response.status_code >= HTTPStatus.BAD_REQUEST
        if failed and not response.get("Content-Type", "").startswith(refusals.JSON):
            response.content = refusals.body_for(response.status_code)
            response["Content-Type"] = refusals.JSON
        patch_cache_control(response, no_store=True)
        return response

    return middleware


def past_the_pages(get_response: _View) -> _View:
    """No middleware after this one sees a request for the API."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return answer(request) if is_for_api(request.path_info) else get_response(request)

    return middleware


def answer(request: HttpRequest, **parts: str) -> HttpResponse:
    request.get_host()  # Raises for a name that the site does not answer to.
    if not Policy.current().api_allowed:
        sentence = _("Programs are switched off on this site.")
        return refusals.response_to(NotAllowed(sentence, code="api_off"))
    try:
        route = request.resolver_match = resolve(request.path_info, _URLCONF)
    except Resolver404:
        return _no_route(request)
    if route.url_name == "api-root":  # django-ninja's own, which only raises.
        return _no_route(request)
    response: HttpResponse = route.func(request, **route.kwargs)
    if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
        return _wrong_method(response["Allow"])
    return response


def _no_route(request: HttpRequest) -> HttpResponse:
    sentence = _(
        "There is no such route. Each begins with /api/v1/, none ends in a slash, "
        "and %(address)s lists them all."
    )
    address = request.build_absolute_uri(reverse("api:reference"))
    return refusals.response_to(refusals.Missing(sentence % {"address": address}))


def _wrong_method(allowed: str) -> HttpResponse:
    sentence = _("This route takes only %(methods)s.") % {"methods": allowed}
    response = refusals.response_to(refusals.WrongMethod(sentence))
    response["Allow"] = allowed
    return response
