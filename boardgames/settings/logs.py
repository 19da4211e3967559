"""Warnings and errors go to standard error. Django's default hides them when DEBUG is off."""

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A 404 or a refused move is no fault of the site, and its path may be a private link.
        "django.request": {"level": "ERROR"},
        # The visitor is told the cause, and a scanner would fill the log with tracebacks.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        # It warns of every try while the database is away, which the site reports itself.
        "psycopg.pool": {"level": "ERROR"},
    },
}
