"""What a process does before it serves or works. Several may be doing so at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from boardgames.operations import locks


def prepare_worker() -> None:
    with one_at_a_time():
        call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Keep other starts waiting, and turn a failure into one line."""
    try:
        with locks.on_database("starting"):
            yield
    except DatabaseError as error:
        name, reason = connection.settings_dict["NAME"], " ".join(str(error).split())
        raise CommandError(f"Cannot use the database {name} ({reason}).") from error
    except OSError as error:
        raise CommandError(f"Cannot write to the data folder ({error}).") from error
    finally:
        connection.close()
