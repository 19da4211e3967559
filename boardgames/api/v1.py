"""The API's URLconf. See `gate`."""

from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.operation import Operation

from boardgames.api import bodies, document, gate, refusals
from boardgames.api.bearer import Bearer
from boardgames.api.routes import ROUTERS
from boardgames.matches.models import Match
from boardgames.web.receipts import StillRunning
from boardgames.web.refusals import Refusal, TooMany


class _Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__


api = _Api(
    title="Boardgames",
    version="1",
    urls_namespace="v1",
    auth=Bearer(),
    parser=bodies.Reader(),
    renderer=bodies.Writer(),
    docs_url=None,
    openapi_url=None,
)
for _router in ROUTERS:
    api.add_router("", _router)


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return refusals.response_to(refusal)


@api.exception_handler(Match.DoesNotExist)
def _cleared_away(request: HttpRequest, error: Match.DoesNotExist) -> HttpResponse:
    """Between finding a table and locking it."""
    return refusals.response_to(refusals.NoSuchMatch())


@api.exception_handler(StillRunning)
def _still_running(request: HttpRequest, error: StillRunning) -> HttpResponse:
    """Its first sending is not through yet."""
    sentence = _("The site is busy. Try again in a moment.")
    return refusals.response_to(TooMany(sentence, code="busy", retry_after=3))


@api.exception_handler(Http404)
def _not_found(request: HttpRequest, error: Http404) -> HttpResponse:
    return refusals.response_to(refusals.Missing(_("There is nothing at this address.")))


@api.exception_handler(ValidationError)
def _bad_field(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    # A body that is missing altogether has only the name of the view's argument.
    place = first["loc"][2:] if first["loc"][0] == "body" else first["loc"][1:]
    return refusals.response_to(bodies.bad_field(str(place[0]) if place else "body", first["msg"]))


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    """django-ninja wraps whatever its parser raises."""
    if isinstance(error.__cause__, Refusal):
        return refusals.response_to(error.__cause__)
    return HttpResponse(status=HTTPStatus(error.status_code))


@require_safe
def _openapi(request: HttpRequest) -> HttpResponse:
    return api.create_response(request, document.of(api), status=HTTPStatus.OK)


urlpatterns = [
    path(f"{gate.PREFIX[1:]}openapi.json", _openapi, name="openapi"),
    path(gate.PREFIX[1:], api.urls),
]
