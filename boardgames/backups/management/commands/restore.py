from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from boardgames.backups import restoring


class Command(BaseCommand):
    help = "Loads a backup into a stopped site that has no players, on either database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help='made by "backup", or by the site itself')

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        restored = restoring.restore(file)
        moment = restored.made_at[:16].replace("T", " ")
        self.stdout.write(f"Restored {restored.rows:,} rows, as they were at {moment} UTC.")
        if restored.key_overridden:
            self.stderr.write(
                "BOARDGAMES_SECRET_KEY is not the backup's key, on which logins and guests' links "
                "depend. Set it to the text of the file secret-key in the data folder."
            )
