"""What every record command shares: its arguments, the loop, refusals and the exit status."""

import json
import sys
from abc import ABC, abstractmethod
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Mapping, Sequence

from django.utils.translation import gettext as _

from games.commands import COMMANDS
from games.commands.sources import read_all
from games.commands.terminal import escaped, write_lines
from games.minds import AnyMind
from games.record import Record, RecordRefused


class RecordCommand(ABC):
    """A subclass answers one record that plays through. It may raise `RecordRefused`."""

    def __init__(self, name: str, arguments: Sequence[str]) -> None:
        parser = ArgumentParser(
            prog=f"boardgames {name}",
            description=f"{COMMANDS[name]}.",
            epilog="The exit status is 0, or 1 if a record was refused, or 2 for a wrong call.",
        )
        parser.add_argument("--json", action="store_true", help="one line of JSON for each record")
        self.add_arguments(parser)
        parser.add_argument(
            "files",
            nargs="+",
            metavar="FILE",
            help="a file that holds one record, or - for JSON Lines on standard input",
        )
        # Intermixed parsing lets options stand between files, but mishandles "--".
        parse = parser.parse_args if "--" in arguments else parser.parse_intermixed_args
        self.options: Namespace = parse(arguments)

    def add_arguments(self, parser: ArgumentParser) -> None:  # noqa: B027
        """Add the command's own options, if it has any."""

    @abstractmethod
    def for_programs(self, record: Record) -> Mapping[str, object]:
        """The line that `--json` prints."""

    @abstractmethod
    def for_people(self, record: Record) -> Iterable[str]:
        """Lines of plain text."""

    def run(self) -> int:
        status = 0
        for source, reading in read_all(self.options.files):
            try:
                if isinstance(reading, RecordRefused):
                    raise reading
                self._answer(source, reading)
            except RecordRefused as refused:
                self._refuse(source, refused)
                status = 1
        return status

    def _answer(self, source: str, record: Record) -> None:
        if self.options.json:
            write_lines(sys.stdout, json.dumps(self.for_programs(record)))
        else:
            write_lines(sys.stdout, f"{source}: {record.game.title}", *self.for_people(record), "")

    def _refuse(self, source: str, refused: RecordRefused) -> None:
        if self.options.json:
            write_lines(sys.stdout, json.dumps({"error": refused.message, "event": refused.event}))
            return
        if refused.event is None:
            line = _("%(source)s: refused. %(reason)s")
        else:
            line = _("%(source)s: refused at event %(event)s. %(reason)s")
        params = {"source": source, "event": refused.event, "reason": refused.message}
        write_lines(sys.stderr, line % params)


def require_mind(record: Record) -> AnyMind:
    if record.game.mind is None:
        message = _("%(game)s has no bot, so its moves cannot be suggested or judged.")
        raise RecordRefused(message % {"game": record.game.title})
    return record.game.mind


def shown_names(record: Record) -> list[str]:
    """The players' names, fit for a terminal; a blank one is called by its seat."""
    return [
        escaped(name).strip() or _("Seat %(seat)s") % {"seat": seat}
        for seat, name in enumerate(record.players)
    ]
