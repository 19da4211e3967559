from typing import Any

from django.core.management import BaseCommand, CommandError

from boardgames.operations import locks, site_key, starting


class Command(BaseCommand):
    help = "Makes this process's secret key the site's. A new key logs everyone out."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with starting.one_at_a_time(), locks.on_database(starting.RUNNING, wait=False):
                site_key.adopt()
        except locks.Taken:
            raise CommandError("Stop every process of the site first.") from None
        self.stdout.write("This key is now the site's. Give it to every process.")
