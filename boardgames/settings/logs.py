"""Warnings and errors go to standard error. Django's default hides them when DEBUG is off."""

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "class": "boardgames.operations.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {
        "brief": {"()": "boardgames.operations.outages.InBrief"},
        "unrepeated": {"()": "boardgames.operations.logs.Unrepeated"},
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "discreet",
            "filters": ["brief", "unrepeated"],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A 404 or a refused move is no fault of the site.
        "django.request": {"level": "ERROR"},
        # The visitor is told the cause, and a scanner would fill the log with tracebacks.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "django.security.DisallowedModelAdminLookup": {"level": "CRITICAL"},
        "django.security.DisallowedModelAdminToField": {"level": "CRITICAL"},
        # It warns of every try while the database is away, which the site reports itself.
        "psycopg.pool": {"level": "ERROR"},
    },
}
