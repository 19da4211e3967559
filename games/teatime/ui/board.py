"""Tea Time's table, made ready for its template."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from django.utils.translation import pgettext
from msgspec import Struct

from games.presentation import Board, Choice, Names, once_a_language
from games.presentation import gettext as _
from games.teatime.cards import CHARACTERS, EMPTY, POINTS
from games.teatime.grid import Cell, Line
from games.teatime.state import State, Take, View
from games.teatime.ui.choices import offer, signed
from games.teatime.ui.guests import breakdowns, guests, last_take, side_of
from games.teatime.ui.speech import read_out
from games.teatime.ui.wording import card_names, list_cards

SCALE = tuple(enumerate(POINTS))


class Place(Struct, frozen=True):
    """A cell of the grid, with its card or with the trace of one that the last move took."""

    key: str
    character: str
    side: str
    label: str
    """Empty where the cell is."""
    just_taken: bool


class Recap(Struct, frozen=True):
    round: int
    open: bool
    change: str
    alice: str
    rows: tuple[tuple[str, int, str], ...]


class TeaTimeBoard(Board[View, Line]):
    picking = "unordered"

    def picture(self, view: View) -> Mapping[str, object]:
        table = view.table
        if table.over:  # The grid is empty, and the collections tell the story.
            held = [
                [
                    (character, abs(count), count < 0)
                    for character, count in zip(CHARACTERS, collection, strict=True)
                ]
                for collection in table.collections
            ]
            return {"collections": held}
        cards = [
            (*divmod(index, table.layout.columns), card.upper(), side_of(card))
            for index, card in enumerate(table.grid)
            if card != EMPTY
        ]
        return {"layout": table.layout, "cards": cards}

    def context(self, view: View, names: Names) -> Mapping[str, object]:
        table, last = view.table, last_take(view.table)
        return {
            "seats": table.seats,
            "round": table.round,
            "rounds": table.layout.rounds,
            "just_dealt": table.turns == 0,
            "places": _places(table),
            "to_come": _to_come(table.to_come),
            "guests": guests(view, names),
            "scale": SCALE,
            "last": _move(last, names) if last else None,
            "recap": _recap(view, names),
            "breakdowns": breakdowns(table, names) if table.over else None,
        }

    def final_context(
        self, view: View, names: Names, winners: Sequence[int]
    ) -> Mapping[str, object]:
        final = breakdowns(view.table, names, winners) if view.table.over else None
        return {**self.context(replace(view, finished=True), names), "breakdowns": final}

    def choices(self, view: View, moves: Sequence[Line]) -> Sequence[Choice]:
        return offer(view.table, moves)

    def prompt(self, view: View) -> str:
        if view.table.most_cards == 1:
            return _("Take one card.")
        if view.table.most_cards == 2:
            return _("Take one card, or two side by side.")
        return _("Take up to three cards in a line.")

    def read_out(self, view: View, names: Names) -> str:
        return read_out(view.table, tuple(names))


@once_a_language
def _to_come(counts: tuple[int, ...]) -> tuple[tuple[str, int, str], ...]:
    coming, cards = _("%(card)s: %(count)s still to come"), card_names()
    return tuple(
        (character, count, coming % {"card": cards[character], "count": count})
        for character, count in zip(CHARACTERS, counts, strict=True)
    )


def _places(table: State) -> list[Place]:
    taken = dict(zip(table.last.cells, table.last.cards, strict=True)) if table.last else {}
    cards = card_names()
    return [
        _place(cell, card, taken.get(index, ""), cards.get(card, ""))
        for index, (cell, card) in enumerate(zip(table.layout.cells, table.grid, strict=True))
    ]


@lru_cache(4096)
def _place(cell: Cell, card: str, taken: str, name: str) -> Place:
    shown = taken if card == EMPTY else card
    return Place(
        cell.name, shown.upper(), side_of(shown), name and f"{name}, {cell.name}", bool(taken)
    )


def _move(take: Take, names: Names) -> Mapping[str, object]:
    return {
        "name": names[take.seat],
        "cards": [(card.upper(), side_of(card)) for card in take.cards],
        "label": _("Last move: %(name)s took %(cards)s.")
        % {"name": names[take.seat], "cards": list_cards(take.cards)},
    }


def _recap(view: View, names: Names) -> Recap | None:
    table, ended = view.table, view.table.previous
    if ended is None or view.finished:
        return None
    seen = table.turns > 0 if view.viewer is None else table.has_moved(view.viewer)
    return Recap(
        round=ended.round,
        open=not seen,
        change=pgettext("of a score", "Change"),
        alice=names[ended.alice],
        rows=tuple(zip(names, ended.scores, map(signed, ended.gains), strict=True)),
    )
