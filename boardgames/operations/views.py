import logging

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.db import Error
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import REASON_BAD_ORIGIN
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from boardgames.matches.storage import sitetime
from boardgames.operations import first_administrator, outages
from boardgames.operations.forms import AdministratorForm
from boardgames.operations.serving.origins import report_unknown_origin

logger = logging.getLogger(__name__)


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        # Reads a real table: SQLite answers SELECT 1 without looking at its file.
        MigrationRecorder.Migration.objects.exists()
        sitetime.now()  # Writes a heartbeat, unless one was written a moment ago.
    except Error as error:
        logger.error("The database does not answer: %s", error)
        return outages.unavailable("database unavailable\n", "text/plain")
    return HttpResponse("ok\n", "text/plain")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def become_administrator(request: HttpRequest, token: str) -> HttpResponse:
    if not first_administrator.is_open(token):
        return _link_spent(request)
    posted = request.method == "POST"
    form = AdministratorForm(request.POST if posted else None)
    if not posted or not (request.user.is_authenticated or form.is_valid()):
        return render(request, "operations/first_administrator.html", {"form": form})
    user = request.user if request.user.is_authenticated else form.save(commit=False)
    try:
        first_administrator.appoint(user, token)
    except first_administrator.LinkSpent:
        return _link_spent(request)
    auth.login(request, user, backend=settings.AUTHENTICATION_BACKENDS[0])
    return redirect("administration:overview")


def _link_spent(request: HttpRequest) -> HttpResponse:
    return render(request, "operations/link_spent.html", status=404)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return HttpResponse(too_large_page(), status=413)
    # Django reports a session that it could not save as one that was deleted.
    if isinstance(exception, SessionInterrupted) and outages.is_outage(_first_cause(exception)):
        return outages.unavailable(render_to_string("503.html", {"posted": True}))
    unknown_host = isinstance(exception, DisallowedHost)
    return HttpResponse(render_to_string("400.html", {"unknown_host": unknown_host}), status=400)


def form_refused(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Django's own view tells its template nothing of an origin that it refused."""
    if unknown_origin := reason == REASON_BAD_ORIGIN % request.headers.get("Origin"):
        report_unknown_origin()
    page = render_to_string("403_csrf.html", {"unknown_origin": unknown_origin}, request)
    return HttpResponse(page, status=403)


def _first_cause(error: BaseException) -> BaseException:
    while error.__context__ and not outages.is_outage(error):
        error = error.__context__
    return error


def too_large_page() -> str:
    limits = {
        "size": settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        "fields": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS,
    }
    return render_to_string("operations/413.html", limits)
