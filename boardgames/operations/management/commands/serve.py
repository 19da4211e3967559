import errno
import os
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection

from boardgames.operations import addresses, static_files


class Command(BaseCommand):
    help = "Migrates, then runs the whole site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="the address to listen on; 0.0.0.0 lets your network in (default: %(default)s)",
        )
        parser.add_argument(
            "--port", type=int, default=8000, help="0 picks a free one (default: %(default)s)"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        host = host.strip().strip("[]") or "127.0.0.1"
        # Bound first, so that a second copy stops before it touches the running one's files.
        with listen(host, port) as listener:
            self.say(f"Data folder: {settings.DATA_DIR}")
            prepare()
            urls = addresses.admit(host, listener.getsockname()[1])
            if settings.SITE_URL:
                urls = list(dict.fromkeys([settings.SITE_URL, *urls]))

            # Imported late: it installs Twisted's reactor and indexes the collected files.
            from boardgames.operations.server import SiteServer

            SiteServer(listener, on_ready=lambda: self.announce(urls)).run()
        self.say("Stopped.")

    def announce(self, urls: list[str]) -> None:
        self.say(f"Boardgames is running at {urls[0]}/")
        for url in urls[1:]:
            self.say(f"                  and at {url}/")
        self.say("Press Ctrl+C to stop.")

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"The port must be between 0 and 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        return socket.create_server(
            address, family=family, backlog=1024, dualstack_ipv6=host == "::"
        )
    except (socket.gaierror, ValueError) as error:
        raise CommandError(f"{host!r} is not an address of this machine.") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Stop what uses it, or choose another with --port."
            ) from error
        reason = os.strerror(error.errno or 0)
        raise CommandError(f"Cannot listen on {host}, port {port} ({reason}).") from error


def prepare() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
        static_files.collect()
    except DatabaseError as error:
        name = connection.settings_dict["NAME"]
        raise CommandError(f"Cannot use the database {name} ({error}).") from error
    except OSError as error:
        raise CommandError(f"Cannot collect the static files ({error}).") from error
