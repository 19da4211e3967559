"""A view of The Yellow House, made ready for its template."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from games.presentation import Board, Choice, Names
from games.yellowhouse.cards import Move
from games.yellowhouse.choices import choice
from games.yellowhouse.speech import read_out
from games.yellowhouse.state import View
from games.yellowhouse.wording import element_name


class YellowHouseBoard(Board[View, Move]):
    picking = "unordered"

    def context(self, view: View, names: Names) -> Mapping[str, object]:
        return {"position": read_out(view, names)}

    def choices(self, view: View, moves: Sequence[Move]) -> Sequence[Choice]:
        hand = None if view.viewer is None else view.hands[view.viewer]
        return [choice(view.table, hand, move) for move in moves] if hand else []

    def prompt(self, view: View) -> str:
        if view.giving:
            return _("Choose two cards to give away.")
        if not view.table.trick:
            return _("You lead: claim any element.")
        last = view.table.trick[-1]
        params = {"element": element_name(last.element), "level": last.level}
        return _("Beat %(element)s at level %(level)s, or pass.") % params

    def read_out(self, view: View, names: Names) -> str:
        return read_out(view, names)
