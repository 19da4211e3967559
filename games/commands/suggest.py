"""`boardgames suggest`: the move that a bot would play next."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from games.commands.base import RecordCommand, require_mind, shown_names
from games.commands.terminal import wrapped
from games.contract import Illegal
from games.minds import LEVELS
from games.position import Position
from games.record import Record, RecordRefused
from games.record_json import shortened
from games.thinking import Question, answer


class Command(RecordCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--level",
            type=_whole_number,
            choices=LEVELS,
            default=max(LEVELS),
            help="from a beginner to the strongest (default: %(default)s)",
        )
        parser.add_argument(
            "--seat",
            type=_seat_number,
            metavar="N",
            help="whose move, counted from 0 (default: the lowest seat that is to move)",
        )
        parser.add_argument(
            "--seed",
            type=_whole_number,
            default=0,
            metavar="N",
            help="the same seed gives the same move (default: %(default)s)",
        )

    def for_programs(self, record: Record) -> Mapping[str, object]:
        _seat, question = self._question(record)
        return {"move": answer(question)}

    def for_people(self, record: Record) -> Iterator[str]:
        seat, question = self._question(record)
        game, move = record.game, answer(question)
        choices = game.board.choices(question.view, question.moves)
        choice = choices[question.moves.index(game.rules.read_move(move))]
        yield from wrapped(
            _("Level %(level)s suggests for %(name)s: %(move)s")
            % {"level": question.level, "name": shown_names(record)[seat], "move": move}
        )
        yield from wrapped(choice.label)

    def _question(self, record: Record) -> tuple[int, Question]:
        require_mind(record)
        position = record.end()
        seat = _moving_seat(record, position, self.options.seat)
        return seat, Question.of(position, seat, self.options.level, self.options.seed)


def _moving_seat(record: Record, position: Position, asked: int | None) -> int:
    last = len(record.players) - 1
    if asked is not None and asked > last:
        raise RecordRefused(record.game.explain(Illegal("no-such-seat", seat=asked, last=last)))
    if position.over:
        raise RecordRefused(_("The match is over, so there is no move to suggest."))
    if position.needs_deal:
        raise RecordRefused(_("A deal is due, so there is no move to suggest."))
    if asked is None:
        return position.to_move[0]
    if asked not in position.to_move:
        raise RecordRefused(_("Seat %(seat)s is not to move.") % {"seat": asked})
    return asked


def _whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ArgumentTypeError(f"{shortened(text)!r} is not a whole number") from None


def _seat_number(text: str) -> int:
    seat = _whole_number(text)
    if seat < 0:
        raise ArgumentTypeError("seats are counted from 0")
    return seat
