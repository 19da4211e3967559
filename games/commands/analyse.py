"""`boardgames analyse`: what each legal move is worth where a record stops."""

from argparse import ArgumentParser
from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from games.analysing import Inquiry, analyse, best_first
from games.analysis_wording import basis, verdict
from games.analysts import Mark
from games.commands.base import RecordCommand, require_mind, shown_names
from games.commands.seats import add_seat_option, moving_seat
from games.commands.terminal import wrapped
from games.record import Record


class Command(RecordCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        add_seat_option(parser)

    def for_programs(self, record: Record) -> Mapping[str, object]:
        inquiry = self._inquiry(record)
        marks = analyse(inquiry)
        return {
            "position": _written(record, inquiry),
            "moves": {move: _entry(marks[move]) for move in best_first(marks)},
        }

    def for_people(self, record: Record) -> Iterator[str]:
        inquiry = self._inquiry(record)
        marks = analyse(inquiry)
        if written := _written(record, inquiry):
            yield _("Position: %(position)s") % {"position": written}
        mover = _("%(name)s to move.") % {"name": shown_names(record)[inquiry.seat]}
        yield from wrapped(f"{mover} {basis(marks.values(), require_mind(record).stake)}")
        yield ""
        width = max(map(len, marks))
        for move in best_first(marks):
            yield f"  {move:<{width}}  {verdict(marks[move])}"

    def _inquiry(self, record: Record) -> Inquiry:
        require_mind(record)
        position = record.end()
        return Inquiry.of(position, moving_seat(record, position, self.options.seat))


def _written(record: Record, inquiry: Inquiry) -> str | None:
    notation = record.game.notation
    return notation.write(inquiry.state) if notation else None


def _entry(mark: Mark) -> Mapping[str, object]:
    if mark.exact:
        return {"exact": True, "result": "win" if mark.chance else "loss"}
    return {"exact": False, "chance": round(mark.chance, 3)}
