"""`boardgames connect`: an outside program plays an account on a site, through its API."""

import os
import re
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from urllib.parse import quote, urlsplit

from django.utils.translation import gettext as _

from games.arena.program import TOKEN_VARIABLE, Program
from games.commands import COMMANDS, programs
from games.commands.seats import whole_number
from games.commands.terminal import write_lines
from games.connect.address import is_near, read_origin, read_tournament
from games.connect.client import Client, Refusal, Stop, Trouble
from games.connect.copies import Copies
from games.connect.playing import Player
from games.record_json import shortened

_MAX_MATCHES = 100
FIRST_CONTACT_SECONDS = 5
"""A mistyped address should fail soon. Once the site has answered, it is waited for without end."""
_TOKEN = re.compile(r"bg_[A-Za-z0-9]{40}(?![A-Za-z0-9])")


class Command:
    def __init__(self, name: str, arguments: Sequence[str]) -> None:
        self.parser = parser = _parser(name)
        # Before parsing, whose messages would repeat it.
        if any(map(_TOKEN.search, arguments)):
            parser.error(f"put the token in {TOKEN_VARIABLE}: other users can read arguments")
        self.options = options = parser.parse_intermixed_args(arguments)
        self.token = self._read_token()
        words = options.command
        command = programs.runnable(words) if words[1:] else programs.read_command(parser, words[0])
        self.program = Program(command, options.seconds)

    def run(self) -> int:
        try:
            programs.run_until_stopped(self._play())
        except (Stop, Refusal) as stop:
            write_lines(sys.stderr, f"{self.parser.prog}: {stop}")
        return 1

    def _read_token(self) -> str:
        text = os.environ.get(TOKEN_VARIABLE, "").strip()
        if not (found := _TOKEN.search(text)):  # It may have been pasted with quotes, or "Bearer".
            fault = "is not bg_ and 40 letters and digits" if text else "is not set"
            self.parser.error(
                f"{TOKEN_VARIABLE} {fault}. Make a bot account at"
                f" {self.options.url}/accounts/bots/, and run: export {TOKEN_VARIABLE}=ITS_TOKEN"
            )
        return found[0]

    async def _play(self) -> None:
        options = self.options
        # A tournament's match comes unasked, and must not wait for a copy.
        copies = Copies(self.program, options.matches + len(options.tournament))
        try:
            await programs.start(self.parser, self.program)
            async with Client(options.url, self.token, _say) as client:
                await self._introduce(client)
                await self._check_games(client)
                await self._join_tournaments(client)
                games, most = options.game, options.matches
                await Player(client, copies, _say, games=games, most_matches=most).play()
        finally:
            await copies.close()

    async def _introduce(self, client: Client) -> None:
        address = urlsplit(client.origin)
        near = is_near(address.hostname or "")
        if address.scheme == "http" and not near:
            _say(_("This address has no https, so the token can be read on its way."))
        try:
            me = await client.ask("me", patience=FIRST_CONTACT_SECONDS)
        except Trouble as trouble:
            advice = _("%(cause)s Check the address.")
            if near:  # Only there is it safe to try http.
                advice = _("%(cause)s Check the address, and whether it has http:// or https://.")
            raise Stop(advice % {"cause": trouble}) from None
        if not isinstance(name := me.get("name"), str):
            raise Stop(_("That is not the address of a Boardgames site."))
        facts = {"name": name, "site": client.origin, "quoted": quote(name)}
        if me.get("read_only"):
            raise Stop(_("This token is read-only, so it cannot move. Make another."))
        if not (me.get("bot") or self.options.as_myself):
            warning = _(
                "This token is for %(name)s, who is a person. The program would answer your"
                " challenges, and move or resign in all your casual matches. Make a bot account"
                " at %(site)s/accounts/bots/, or add --as-myself."
            )
            raise Stop(warning % facts)
        line = _("You are %(name)s. Challenges: %(site)s/players/%(quoted)s/challenge/")
        _say(line % facts)

    async def _check_games(self, client: Client) -> None:
        """With a mistyped name, it would decline every challenge."""
        offered = [each["game"] for each in (await client.ask("games"))["games"]]
        for slug in self.options.game:
            if slug not in offered:
                facts = {"game": shortened(slug), "games": ", ".join(offered)}
                raise Stop(_("The site does not offer “%(game)s”. It has: %(games)s.") % facts)

    async def _join_tournaments(self, client: Client) -> None:
        for code in self.options.tournament:
            facts = {"link": f"{client.origin}/tournaments/{code}/"}
            try:
                await client.ask(f"tournaments/{code}/join", {})
            except Refusal as refusal:
                raise Stop(_("Cannot join %(link)s: %(why)s") % {**facts, "why": refusal}) from None
            _say(_("Joined %(link)s") % facts)


def _say(news: str) -> None:
    write_lines(sys.stdout, f"{time.strftime('%H:%M:%S')} {news}")


def _parser(name: str) -> ArgumentParser:
    parser = ArgumentParser(
        prog=f"boardgames {name}",
        description=f"{COMMANDS[name]}. The account's token is read from {TOKEN_VARIABLE}.",
        epilog="It plays until Ctrl+C. The exit status is 1 if the site refuses it or is not"
        " found, and 2 for a wrong call.",
    )
    parser.add_argument("url", type=_origin, metavar="URL", help="the site's address")
    parser.add_argument(
        "command", nargs="+", metavar="COMMAND", help='as in the arena, such as "python3 bot.py"'
    )
    parser.add_argument(
        "--game",
        type=lambda text: [programs.game_slug(each) for each in text.split(",") if each.strip()],
        action="extend",
        default=[],
        help="play only this game; it may be repeated (default: all)",
    )
    parser.add_argument(
        "--matches",
        type=_matches,
        default=20,
        metavar="N",
        help="decline challenges while this many are being played (default: %(default)s)",
    )
    programs.add_seconds_option(parser)
    parser.add_argument(
        "--tournament",
        type=_tournament,
        action="append",
        default=[],
        metavar="LINK",
        help="join this tournament first; it may be repeated",
    )
    parser.add_argument(
        "--as-myself",
        action="store_true",
        help="allow a person's own token, and play all their casual matches",
    )
    return parser


def _origin(text: str) -> str:
    try:
        return read_origin(text)
    except ValueError:
        advice = "is not a site's address, such as https://games.example.org"
        raise ArgumentTypeError(f"{shortened(text)!r} {advice}") from None


def _tournament(text: str) -> str:
    try:
        return read_tournament(text)
    except ValueError:
        raise ArgumentTypeError(f"{shortened(text)!r} is not a tournament's link or id") from None


def _matches(text: str) -> int:
    if not 1 <= (count := whole_number(text)) <= _MAX_MATCHES:
        raise ArgumentTypeError(f"give 1 to {_MAX_MATCHES} matches")
    return count
