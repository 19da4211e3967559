from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from boardgames.administration import players
from boardgames.administration.forms import full_account
from boardgames.administration.management.bots import refuse_a_bot
from boardgames.web import last_address


class Command(BaseCommand):
    help = "Lets a locked-out administrator back in, or makes a player an administrator."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the account's name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        refuse_a_bot(name)
        if (player := full_account(name)) is None:
            raise CommandError(f"No account is called {name!r}. To make one: createsuperuser.")
        path = players.rescue(player)
        self.stdout.write(f"{player} is an administrator, with no ban and no two-factor login.")
        self.stdout.write("This link works once, for a day. It sets a password and logs in:")
        self.stdout.write(f"  {last_address.recall()}{path}")
