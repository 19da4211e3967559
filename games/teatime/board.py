"""Tea Time's table, made ready for its template."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.presentation import Board, Choice, Names
from games.teatime.cards import CHARACTERS, EMPTY, POINTS
from games.teatime.choices import offer, signed
from games.teatime.grid import Line
from games.teatime.guests import breakdowns, guests, last_take, side_of
from games.teatime.speech import read_out
from games.teatime.state import State, Take, View
from games.teatime.wording import card_names, list_cards


@dataclass(frozen=True)
class Place:
    """A cell of the grid, with its card or with the trace of one that the last move took."""

    key: str
    character: str
    side: str
    label: str
    """Empty where the cell is."""
    just_taken: bool


class TeaTimeBoard(Board[View, Line]):
    picking = "unordered"

    def context(self, view: View, names: Names) -> Mapping[str, object]:
        table, cards, last = view.table, card_names(), last_take(view.table)
        coming = _("%(card)s: %(count)s still to come")
        return {
            "seats": table.seats,
            "round": table.round,
            "rounds": table.layout.rounds,
            "just_dealt": table.turns == 0,
            "places": _places(table, cards),
            "to_come": [
                (character, str(count), coming % {"card": cards[character], "count": count})
                for character, count in zip(CHARACTERS, table.to_come, strict=True)
            ],
            "guests": guests(view, names),
            "scale": [(str(count), str(worth)) for count, worth in enumerate(POINTS)],
            "last": _move(last, names) if last else None,
            "recap": _recap(view, names),
            "breakdowns": breakdowns(table, names) if table.over else None,
        }

    def choices(self, view: View, moves: Sequence[Line]) -> Sequence[Choice]:
        return offer(view.table, moves)

    def prompt(self, view: View) -> str:
        if view.table.most_cards == 1:
            return _("Take one card.")
        if view.table.most_cards == 2:
            return _("Take one card, or two side by side.")
        return _("Take up to three cards in a line.")

    def read_out(self, view: View, names: Names) -> str:
        return read_out(view.table, names)


def _places(table: State, cards: Mapping[str, str]) -> list[Place]:
    taken = dict(zip(table.last.cells, table.last.cards, strict=True)) if table.last else {}
    places = []
    for index, (cell, card) in enumerate(zip(table.layout.cells, table.grid, strict=True)):
        shown = taken.get(index, "") if card == EMPTY else card
        label = "" if card == EMPTY else f"{cards[card]}, {cell.name}"
        places.append(Place(cell.name, shown.upper(), side_of(shown), label, index in taken))
    return places


def _move(take: Take, names: Names) -> Mapping[str, object]:
    return {
        "name": names[take.seat],
        "cards": [(card.upper(), side_of(card)) for card in take.cards],
        "label": _("Last move: %(name)s took %(cards)s.")
        % {"name": names[take.seat], "cards": list_cards(take.cards)},
    }


def _recap(view: View, names: Names) -> Mapping[str, object] | None:
    table, ended = view.table, view.table.previous
    if ended is None or view.finished:
        return None
    seen = table.turns > 0 if view.viewer is None else table.has_moved(view.viewer)
    return {
        "round": ended.round,
        "open": not seen,
        "alice": names[ended.alice],
        "rows": list(zip(names, ended.scores, map(signed, ended.gains), strict=True)),
    }
