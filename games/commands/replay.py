"""`boardgames replay`: where each record stands."""

from argparse import ArgumentParser
from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from games.commands.base import RecordCommand, shown_names
from games.commands.terminal import wrapped
from games.conclusion import Conclusion, concluded
from games.conclusion_wording import caveat, ending, headline
from games.position import Position
from games.presentation import Names
from games.record import Record

RECENT_EVENTS = 3


class Command(RecordCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--log", action="store_true", help="tell every event in words, not just the last few"
        )

    def for_programs(self, record: Record) -> Mapping[str, object]:
        position = record.end()
        ended = concluded(position, record.extra)
        return {
            "over": position.over,
            "needs_deal": position.needs_deal,
            "legal": {str(seat): sorted(position.legal_moves(seat)) for seat in position.to_move},
            "scores": position.scores,
            "winners": position.winners,
            **(ended.to_json() if ended and ended.facts() else {}),
        }

    def for_people(self, record: Record) -> Iterator[str]:
        position, names = record.end(), shown_names(record)
        for name, score in zip(names, position.scores, strict=True):
            yield f"  {name}: {record.game.wording.score(score)}"
        yield ""
        if record.events:
            yield from self._log(record, names)
            yield ""
        if record.events or not position.needs_deal:
            yield from wrapped(record.game.board.read_out(position.view(None, reveal=True), names))
            yield ""
        ended = concluded(position, record.extra)
        for sentence in _verdict(ended, names) if ended else _standing(position, names):
            yield from wrapped(sentence)

    def _log(self, record: Record, names: Names) -> Iterator[str]:
        steps = list(enumerate(record.steps(), start=1))
        for number, step in steps if self.options.log else steps[-RECENT_EVENTS:]:
            words = " ".join(record.game.wording.note(note, names) for note in step.notes)
            label = f"  {number:>{len(str(len(steps)))}}. "
            yield from wrapped(f"{words} [{step.event.text}]", label, " " * len(label))


def _verdict(ended: Conclusion, names: Names) -> Iterator[str]:
    """An ending that the rules do not know is told on the record's word alone."""
    winners = [names[seat] for seat in ended.winners]
    if len(winners) == 1:
        yield _("The match is over: %(name)s wins.") % {"name": winners[0]}
    elif winners:
        yield _("The match is over: %(names)s share the win.") % {"names": ", ".join(winners)}
    else:
        yield headline(ended, names)
    yield from filter(None, [ending(ended, names), caveat(ended)])


def _standing(position: Position, names: Names) -> Iterator[str]:
    if position.needs_deal:
        yield _("A deal is due.")
    for seat in position.to_move:
        moves = ", ".join(sorted(position.legal_moves(seat)))
        yield _("%(name)s is to move: %(moves)s") % {"name": names[seat], "moves": moves}
