"""The `boardgames` command: the record commands, and every Django management command."""

import os
import sys
import tomllib
from importlib import import_module, metadata
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, ManagementUtility
from django.db import OperationalError, ProgrammingError

from games.commands import COMMANDS

FAILED = 1
WRONG_CALL = 2
INTERRUPTED = 130

SITE_COMMANDS = {
    "serve": "Run the whole site, by default at http://127.0.0.1:8000/",
    "worker": "Run clocks, bots and mail for a site of several processes",
    "backup": "Copy the whole site into a file, even while it runs",
    "restore": "Load a backup into an empty site, on either database",
    "help": "List the site's other commands, such as createsuperuser",
}
HELP = """\
usage: boardgames COMMAND [OPTIONS]

Play Soluna, Tea Time and The Yellow House online.

commands:
{commands}

"boardgames COMMAND --help" explains one command; "boardgames --version" gives the version."""


class SiteCommands(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        # Django would carry on without settings, and fail later with a traceback.
        if self.settings_exception is not None:
            raise self.settings_exception
        try:
            return super().fetch_command(subcommand)
        except SystemExit:
            raise SystemExit(WRONG_CALL) from None


def main() -> None:
    match sys.argv[1:]:
        case [] | ["-h" | "--help"]:
            print(_help())
        case ["--version" | "version"]:
            print(f"boardgames {_version()}")
        case ["help", name] if name in COMMANDS:
            sys.exit(_run_record_command(name, ["--help"]))
        case [name, *arguments] if name in COMMANDS:
            sys.exit(_run_record_command(name, arguments))
        case arguments:
            _run_site_command(arguments)


def _help() -> str:
    commands = {**SITE_COMMANDS, **COMMANDS}
    listed = "\n".join(f"  {name:<9}{summary}" for name, summary in commands.items())
    return HELP.format(commands=listed)


def _version() -> str:
    try:
        return metadata.version("boardgames")
    except metadata.PackageNotFoundError:
        project = Path(__file__).resolve().parents[1] / "pyproject.toml"
        return str(tomllib.loads(project.read_text("utf-8"))["project"]["version"])


def _run_record_command(name: str, arguments: list[str]) -> int:
    if sys.stdout is None:
        return FAILED
    # The site's settings would make a data folder, and could fail for reasons of their own.
    os.environ["DJANGO_SETTINGS_MODULE"] = "games.settings"
    try:
        django.setup()
        return int(import_module(f"games.commands.{name}").Command(name, arguments).run())
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python flushes once more as it exits, and would complain of the same fault.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            print(f"boardgames: cannot write the output: {error.strerror}.", file=sys.stderr)
        return FAILED


def _run_site_command(arguments: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "boardgames.settings")
    try:
        SiteCommands(["boardgames", *arguments]).execute()
    except ImproperlyConfigured as error:
        sys.exit(f"boardgames: {' '.join(str(error).split())}")
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in arguments:
            raise
        from boardgames.settings import DATA_DIR, disk  # Importing them makes the data folder.

        cause = str(error).partition("\n")[0]
        if advice := disk.lack_of_room(DATA_DIR):
            sys.exit(f"boardgames: cannot use the database ({cause}). {advice}")
        sys.exit(
            f"boardgames: cannot use the database ({cause}). Check BOARDGAMES_DATA_DIR and"
            ' DATABASE_URL. A new site gets its tables from "boardgames serve".'
        )
