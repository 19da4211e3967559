from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from tqdm import tqdm  # type: ignore[import-untyped]

from boardgames.accounts.models import User
from boardgames.history.samples.filling import Filler, new_players
from games.registry import all_games


class Command(BaseCommand):
    help = (
        "Fill a site with sample players, a year of finished matches, and ratings. A pool of"
        " distinct matches is played at random through the rules once, and then reused."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, default=100, help="default: %(default)s")
        parser.add_argument("--matches", type=int, default=2000, help="default: %(default)s")
        parser.add_argument(
            "--pool", type=int, default=90, help="distinct matches; default: %(default)s"
        )
        parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
        parser.add_argument("--force", action="store_true", help="fill a site that has players")

    def handle(self, *args: Any, **options: Any) -> None:
        largest_table = max(max(game.rules.seat_counts) for game in all_games())
        limits = {"players": (largest_table, 100_000), "matches": (1, 10**7), "pool": (1, 10_000)}
        for name, (least, most) in limits.items():
            if not least <= options[name] <= most:
                raise CommandError(f"--{name} must be from {least} to {most}.", returncode=2)
        has_tables = User._meta.db_table in connection.introspection.table_names()
        if has_tables and User.objects.exists() and not options["force"]:
            raise CommandError(
                "This site already has players, and samples cannot be taken out again."
                " Set BOARDGAMES_DATA_DIR to a new folder, or add --force."
            )
        call_command("migrate", verbosity=0)
        total, quiet = options["matches"], options["verbosity"] == 0
        with tqdm(total=total, unit=" matches", disable=quiet) as progress:
            players = new_players(options["players"])
            filler = Filler(players, min(options["pool"], total), options["seed"])
            for stored in filler.fill(total):
                progress.update(stored)
            filler.settle()
        if not quiet:
            self.stdout.write(
                f"Added {len(players)} players, from {players[0]} to {players[-1]}, and {total}"
                f" matches, which repeat {len(filler.originals)} distinct legal ones."
            )
