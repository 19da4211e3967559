import signal
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from boardgames.backups import saving


class Command(BaseCommand):
    help = "Copies the whole site into one file, even while it runs. The file holds its secrets."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, or an earlier backup to replace")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if str(file) == "-":
            raise CommandError("A backup cannot go to standard output. Name a file.", returncode=2)
        # As an exception, so that the draft is removed.
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            rows = saving.save(file)
        except KeyboardInterrupt:
            raise CommandError("Stopped before the backup was finished.") from None
        finally:
            signal.signal(signal.SIGTERM, before)
        if options["verbosity"]:
            self.stdout.write(f"Saved {rows:,} rows to {file}.")
