"""`boardgames replay`: where each record stands."""

from argparse import ArgumentParser
from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from games.commands.base import RecordCommand, shown_names
from games.commands.terminal import wrapped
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
        return {
            "over": position.over,
            "needs_deal": position.needs_deal,
            "legal": {str(seat): sorted(position.legal_moves(seat)) for seat in position.to_move},
            "scores": position.scores,
            "winners": position.winners,
        }

    def for_people(self, record: Record) -> Iterator[str]:
        position, names = record.end(), shown_names(record)
        for name, score in zip(names, position.scores, strict=True):
            yield f"  {name}: {record.game.wording.score(score)}"
        yield ""
        if record.events:
            yield from self._log(record, names)
            yield ""
            yield from wrapped(record.game.board.read_out(position.view(None, reveal=True), names))
            yield ""
        ending = record.extra.get("ending")
        ended_early = isinstance(ending, dict) and not position.over
        for sentence in [_ending(ending, names)] if ended_early else _standing(position, names):
            yield from wrapped(sentence)

    def _log(self, record: Record, names: Names) -> Iterator[str]:
        steps = list(enumerate(record.steps(), start=1))
        for number, step in steps if self.options.log else steps[-RECENT_EVENTS:]:
            words = " ".join(record.game.wording.note(note, names) for note in step.notes)
            label = f"  {number:>{len(str(len(steps)))}}. "
            yield from wrapped(f"{words} [{step.event.text}]", label, " " * len(label))


def _ending(ending: object, names: Names) -> str:
    """An ending that the rules do not know. It is told on the record's word alone."""
    match ending:
        case {"kind": "resigned", "seat": int(seat)} if 0 <= seat < len(names):
            return _("The match ended here: %(name)s resigned.") % {"name": names[seat]}
    return _("The match ended here, before it was played out.")


def _standing(position: Position, names: Names) -> Iterator[str]:
    winners = [names[seat] for seat in position.winners]
    if len(winners) == 1:
        yield _("The match is over: %(name)s wins.") % {"name": winners[0]}
    elif winners:
        yield _("The match is over: %(names)s share the win.") % {"names": ", ".join(winners)}
    elif position.needs_deal:
        yield _("A deal is due.")
    for seat in position.to_move:
        moves = ", ".join(sorted(position.legal_moves(seat)))
        yield _("%(name)s is to move: %(moves)s") % {"name": names[seat], "moves": moves}
