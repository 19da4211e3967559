"""`boardgames suggest`: the move that a bot would play next."""

from argparse import ArgumentParser
from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from games.commands.base import RecordCommand, require_mind, shown_names
from games.commands.seats import add_seat_option, moving_seat, whole_number
from games.commands.terminal import wrapped
from games.minds import LEVELS
from games.record import Record
from games.thinking import Question, answer


class Command(RecordCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--level",
            type=whole_number,
            choices=LEVELS,
            default=max(LEVELS),
            help="from a beginner to the strongest (default: %(default)s)",
        )
        add_seat_option(parser)
        parser.add_argument(
            "--seed",
            type=whole_number,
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
        seat = moving_seat(record, position, self.options.seat)
        return seat, Question.of(position, seat, self.options.level, self.options.seed)
