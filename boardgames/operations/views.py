import logging

from django.db import DatabaseError
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

logger = logging.getLogger(__name__)


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        # Reads a real table: SQLite answers SELECT 1 without looking at its file.
        MigrationRecorder.Migration.objects.exists()
    except DatabaseError as error:
        logger.error("The database does not answer: %s", error)
        return HttpResponse("database unavailable\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
