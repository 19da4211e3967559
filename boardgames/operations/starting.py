"""What a process does before it serves or works. Several may be doing so at once."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from boardgames.backups import automatic, causes
from boardgames.operations import locks, site_key
from boardgames.settings import disk, environment

logger = logging.getLogger(__name__)

RUNNING = "running"


@contextmanager
def running(*, whole_site: bool) -> Iterator[None]:
    """Take a place among the site's processes. Without Redis there is only one."""
    for name, meant in environment.misspelt().items():
        logger.warning("%s is not a setting, and is ignored. Did you mean %s?", name, meant)
    if not (whole_site or settings.REDIS_URL):
        raise CommandError(
            "A separate worker needs REDIS_URL, or no page would hear of what it does. "
            "Without Redis, `boardgames serve` alone runs everything."
        )
    with ExitStack() as held:
        try:
            with _in_one_line():
                shared = bool(settings.REDIS_URL)
                held.enter_context(locks.on_database(RUNNING, shared=shared, wait=False))
        except locks.Taken:
            raise CommandError(
                "Another process is already running this site. "
                "Stop it, or give every process the same REDIS_URL."
            ) from None
        cache.get("")  # Logs a warning now if Redis is out of reach. The site can do without.
        yield


def prepare_worker() -> None:
    with one_at_a_time():
        migrate()
        check_key()


def migrate() -> None:
    automatic.before_migrating()
    call_command("migrate", interactive=False, verbosity=0)


def check_key() -> None:
    if connection.vendor == "sqlite" and not settings.REDIS_URL:
        site_key.adopt()  # This process is the whole site.
    elif not site_key.is_the_sites():
        raise CommandError(
            "This process's secret key is not the site's. Give every process the same "
            "BOARDGAMES_SECRET_KEY, or run `boardgames adoptkey` to change the site's key."
        )


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Keep other starts waiting."""
    with _in_one_line(), locks.on_database("starting"):
        yield


@contextmanager
def _in_one_line() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        failure = f"Cannot use the database {connection.settings_dict['NAME']}"
        raise CommandError(causes.explain(error, failure)) from error
    except OSError as error:
        if disk.is_full(error):
            raise CommandError(disk.no_room_in(settings.DATA_DIR, error)) from error
        raise CommandError(f"Cannot write to the data folder ({error}).") from error
    finally:
        connection.close()
