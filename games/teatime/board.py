"""Tea Time's table, made ready for its template."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from games.presentation import Board, Choice, Names
from games.teatime.cards import EMPTY
from games.teatime.choices import offer
from games.teatime.grid import Line
from games.teatime.state import View
from games.teatime.wording import card_names


class TeaTimeBoard(Board[View, Line]):
    picking = "unordered"

    def context(self, view: View, names: Names) -> Mapping[str, object]:
        table, cards = view.table, card_names()
        cells = zip(table.layout.cells, table.grid, strict=True)
        return {"cells": [(cell.name, cards[card]) for cell, card in cells if card != EMPTY]}

    def choices(self, view: View, moves: Sequence[Line]) -> Sequence[Choice]:
        return offer(view.table, moves)

    def prompt(self, view: View) -> str:
        if view.table.most_cards == 1:
            return _("Take one card.")
        if view.table.most_cards == 2:
            return _("Take one card, or two side by side.")
        return _("Take up to three cards in a line.")

    def read_out(self, view: View, names: Names) -> str:
        table, cards = view.table, card_names()
        cells = zip(table.layout.cells, table.grid, strict=True)
        return ", ".join(f"{cell.name} {cards[card]}" for cell, card in cells if card != EMPTY)
