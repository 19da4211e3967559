import errno
import os
import signal
import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from boardgames.operations import addresses, first_administrator, starting
from boardgames.operations.serving import heap, static_files
from boardgames.schedule.worker import Worker
from boardgames.web import last_address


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
        parser.add_argument(
            "--no-worker",
            action="store_true",
            help="leave clocks, bots and mail to `boardgames worker`",
        )

    def handle(self, *args: Any, host: str, port: int, no_worker: bool, **options: Any) -> None:
        heap.share_between_threads()
        # Twisted takes both signals over once the site is up. Until then they end it here.
        # SIGINT too, since a script's background job inherits it as ignored.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            self.serve(host.strip().strip("[]") or "127.0.0.1", port, work=not no_worker)
        self.say("Stopped.")

    def serve(self, host: str, port: int, *, work: bool) -> None:
        # Bound first, so that a second copy stops before it touches the running one's files.
        with listen(host, port) as listener, starting.running(whole_site=work):
            self.say(f"Data folder: {settings.DATA_DIR}")
            setup_path = prepare()
            urls = addresses.admit(host, listener.getsockname()[1])
            last_address.remember(settings.SITE_URL or settings.NETWORK_URL or urls[0])

            # Imported late: it installs Twisted's reactor and indexes the collected files.
            from boardgames.operations.serving.server import SiteServer

            worker = Worker(web=True, work=work)
            worker.start()
            try:
                SiteServer(listener, on_ready=lambda: self.announce(urls, setup_path)).run()
            finally:
                worker.stop()

    def announce(self, urls: list[str], setup_path: str | None) -> None:
        main_url = settings.SITE_URL or urls[0]
        self.say(f"Boardgames is running at {main_url}/")
        for url in urls:
            if url != main_url:
                self.say(f"  {'listening' if settings.SITE_URL else 'and'} at {url}/")
        if main_url.startswith("https://") and not settings.TRUSTED_PROXIES:
            self.say("Set BOARDGAMES_TRUSTED_PROXIES, or all visitors share one address's limits.")
        if setup_path:
            self.say("There is no administrator yet. This link works once, and makes the first:")
            self.say(f"  {main_url}{setup_path}")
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


def prepare() -> str | None:
    """Bring the data folder up to date. Returns the first administrator's path, if one is due."""
    with starting.one_at_a_time():
        starting.migrate()
        starting.check_key()
        static_files.collect()
        return first_administrator.issue_link()
