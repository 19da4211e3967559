"""Whose move a command is about."""

from argparse import ArgumentParser, ArgumentTypeError

from django.utils.translation import gettext as _

from games.contract import Illegal
from games.position import Position
from games.record import Record, RecordRefused
from games.record_json import shortened


def add_seat_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seat",
        type=_seat_number,
        metavar="N",
        help="whose move, counted from 0 (default: the lowest seat that is to move)",
    )


def moving_seat(record: Record, position: Position, asked: int | None) -> int:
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


def whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ArgumentTypeError(f"{shortened(text)!r} is not a whole number") from None


def _seat_number(text: str) -> int:
    seat = whole_number(text)
    if seat < 0:
        raise ArgumentTypeError("seats are counted from 0")
    return seat
