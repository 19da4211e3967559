"""`boardgames arena`: matches between our levels and outside programs, and who won how often."""

import json
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from tqdm import tqdm  # type: ignore[import-untyped]

from games.arena.playing import Arena, Player, Result
from games.arena.program import Program
from games.commands import COMMANDS, programs
from games.commands.seats import whole_number
from games.commands.terminal import escaped, write_lines
from games.contract import Refused
from games.intervals import wilson
from games.minds import LEVELS
from games.position import Position, complete_options
from games.record import MAX_NAME_LENGTH
from games.record_json import shortened
from games.registry import Game, all_games, get_game

_MAX_MATCHES = 1_000_000
_FAULTS_SHOWN = 10
"""For each player. A broken program has the same fault in every match."""
_LEVEL = re.compile(r"level[ -]?(\d{1,9})", re.IGNORECASE)


class Command:
    def __init__(self, name: str, arguments: Sequence[str]) -> None:
        self.parser = _parser(name)
        self.options = options = self.parser.parse_intermixed_args(arguments)
        game = get_game(options.game)
        try:
            chosen = complete_options(game.rules, dict(options.option))
            Position.start(game.rules, len(options.players), 0, chosen)
        except Refused as refused:
            unquoted = len(options.players) > max(game.rules.seat_counts)
            advice = ' Put a command in quotes, as in "python3 bot.py".' if unquoted else ""
            self.parser.error(escaped(game.explain(refused)) + advice)
        players = _told_apart([self._player(game, text.strip()) for text in options.players])
        self.arena = Arena(game, players, chosen, options.seed)
        self.played = 0
        self.wins: Counter[int] = Counter()
        self.faults: Counter[int] = Counter()

    def run(self) -> int:
        try:
            programs.run_until_stopped(self._play())
        except KeyboardInterrupt:
            if self.played:
                self._report()
            raise
        self._report()
        return 0

    def _report(self) -> None:
        if self.options.json:
            each = range(len(self.arena.players))
            wins, faults = ([counts[n] for n in each] for counts in (self.wins, self.faults))
            totals = {"matches": self.played, "wins": wins, "faults": faults}
            write_lines(sys.stdout, json.dumps(totals))
        else:
            write_lines(sys.stdout, *self._table())

    def _player(self, game: Game, text: str) -> Player:
        if level := _LEVEL.fullmatch(text):
            if game.mind is None:
                self.parser.error(f"{game.title} has no bot of its own")
            if int(level[1]) not in LEVELS:
                self.parser.error(f"the levels are level{LEVELS[0]} to level{LEVELS[-1]}")
            return Player(f"level{int(level[1])}", int(level[1]))
        command = programs.read_command(self.parser, text)
        return Player(escaped(text)[:MAX_NAME_LENGTH], Program(command, self.options.seconds))

    async def _play(self) -> None:
        async with AsyncExitStack() as stack:
            for player in self.arena.players:
                if isinstance(player.mind, Program):
                    stack.push_async_callback(player.mind.close)
                    await programs.start(self.parser, player.mind)
            self._make_folder()
            numbers = range(self.options.matches)
            # With `disable=None` there is a bar only on a terminal.
            for number in stack.enter_context(tqdm(numbers, unit=" matches", disable=None)):
                self._note(number + 1, await self.arena.play(number))

    def _make_folder(self) -> None:
        if (folder := self.options.records) is None:
            return
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if any(folder.glob("match-*.json")):
                self.parser.error(f"{escaped(str(folder))} already holds records. Name another.")
        except OSError as error:
            self.parser.error(f"cannot keep records in {escaped(str(folder))}: {error.strerror}")

    def _note(self, number: int, result: Result) -> None:
        self.played = number
        self.wins.update(result.winners)
        if folder := self.options.records:
            name = f"match-{number:0{len(str(self.options.matches))}}.json"
            (folder / name).write_text(json.dumps(result.record.to_json()) + "\n")
        if result.at_fault is None:
            return
        self.faults[result.at_fault] += 1
        if self.faults[result.at_fault] <= _FAULTS_SHOWN:
            name = self.arena.players[result.at_fault].name
            line = _("Match %(number)s is lost by %(name)s. %(cause)s")
            line %= {"number": number, "name": name, "cause": result.cause}
            with tqdm.external_write_mode(sys.stderr):
                write_lines(sys.stderr, line)

    def _table(self) -> Iterator[str]:
        matches = self.played
        yield ngettext(
            "%(game)s: %(count)s match, seed %(seed)s",
            "%(game)s: %(count)s matches, seed %(seed)s",
            matches,
        ) % {"game": self.arena.game.title, "count": matches, "seed": self.arena.seed}
        rows = [(_("Player"), _("Wins"), _("Rate"), _("95%% interval") % (), _("Faults"))]
        for number, player in enumerate(self.arena.players):
            wins, (low, high) = self.wins[number], wilson(self.wins[number], matches)
            rate, interval = f"{wins / matches:.0%}", f"{low:.0%} - {high:.0%}"
            rows.append((player.name, str(wins), rate, interval, str(self.faults[number])))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for name, *figures in rows:
            yield "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])
        if self.faults and len(self.arena.players) > 2:
            yield _("At a table of more than two, nobody wins a match that a fault ends.")


def _told_apart(players: Sequence[Player]) -> list[Player]:
    """Those with one name are numbered, as they were given."""
    names = Counter(player.name for player in players)
    return [
        replace(player, name=f"{player.name[: MAX_NAME_LENGTH - 4]} ({number})")
        if names[player.name] > 1
        else player
        for number, player in enumerate(players, 1)
    ]


def _parser(name: str) -> ArgumentParser:
    parser = ArgumentParser(
        prog=f"boardgames {name}",
        description=f"{COMMANDS[name]}.",
        epilog="The exit status is 0, even if a player was at fault, or 2 for a wrong call.",
    )
    slugs = [game.slug for game in all_games()]
    parser.add_argument("game", type=programs.game_slug, choices=slugs)
    parser.add_argument(
        "players",
        nargs="+",
        metavar="PLAYER",
        help='one for each seat: level1 to level4, or a command such as "python3 bot.py"',
    )
    parser.add_argument(
        "--matches", type=_matches, default=20, metavar="N", help="(default: %(default)s)"
    )
    parser.add_argument(
        "--seed",
        type=whole_number,
        default=0,
        metavar="N",
        help="the same seed gives the same deals (default: %(default)s)",
    )
    programs.add_seconds_option(parser)
    parser.add_argument(
        "--option",
        type=_option,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="one of the game's options, such as rounds_to_win=1",
    )
    parser.add_argument("--records", type=Path, metavar="FOLDER", help="save each match there")
    parser.add_argument("--json", action="store_true", help="print the totals as one line of JSON")
    return parser


def _matches(text: str) -> int:
    if not 1 <= (count := whole_number(text)) <= _MAX_MATCHES:
        raise ArgumentTypeError(f"give 1 to {_MAX_MATCHES:,} matches")
    return count


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"{shortened(text)!r} is not NAME=VALUE")
    return shortened(name.strip().lower()), value
