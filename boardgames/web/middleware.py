from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from boardgames.web.responses import from_a_page, private

_View = Callable[[HttpRequest], HttpResponse]


def htmx_redirects(get_response: _View) -> _View:
    """Makes a redirect lead the whole page on, where a browser would follow it out of sight."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (isinstance(response, HttpResponseRedirect) and from_a_page(request)):
            return response
        onward = HttpResponse(status=HTTPStatus.NO_CONTENT, headers={"HX-Redirect": response.url})
        onward.cookies = response.cookies
        return private(onward)

    return middleware
