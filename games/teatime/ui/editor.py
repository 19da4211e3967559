"""Setting up Tea Time: one tap for each cell of the grid, and one for each pile in a collection."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.utils.translation import pgettext

from games.editing import (
    MORE,
    Editor,
    Pad,
    Setting,
    numbers,
    player_name,
    turn_setting,
    with_item,
)
from games.presentation import gettext as _
from games.presentation import gettext_lazy
from games.teatime.cards import ALICE, CHARACTERS, EMPTY, NO_CARDS
from games.teatime.grid import LAYOUTS, lies_mirrored
from games.teatime.position_checks import check, discarded, unseen
from games.teatime.position_notation import TeaTimeNotation, parse
from games.teatime.state import State
from games.teatime.ui.guests import side_of
from games.teatime.ui.wording import card_names

_MOST_ON_A_KEY = 6
_MOST_COPIES = max(layout.copies for layout in LAYOUTS.values())


class TeaTimeEditor(Editor[State]):
    blank = "----.----.---- held-0.0 p1 round1 deck-H8C8R8Q8P8M8"
    advice = gettext_lazy("Tap the cards row by row, from a corner where a normal card was dealt.")

    def read(self, text: str) -> State:
        draft = parse(text)
        counts = [*draft.to_come, *(abs(count) for held in draft.collections for count in held)]
        if max(counts) > _MOST_COPIES:
            check(draft)
        return draft

    def write(self, draft: State) -> str:
        return TeaTimeNotation().write(draft)

    def pads(self, draft: State) -> Mapping[str, Pad]:
        counts = range(-_MOST_ON_A_KEY, _MOST_ON_A_KEY + 1)
        return {
            "grid": Pad([*CHARACTERS, ALICE, "none"], len(draft.grid)),
            "held": Pad([*counts, MORE], draft.seats * len(CHARACTERS)),
            "alice": Pad(range(draft.seats)),
            "discard": Pad(CHARACTERS),
            "restore": Pad(CHARACTERS),
        }

    def settings(self, draft: State) -> Sequence[Setting]:
        return [
            turn_setting(draft.seats, draft.mover),
            Setting(
                "round",
                pgettext("of a match", "Round"),
                draft.round,
                numbers(range(1, draft.layout.rounds + 1)),
            ),
            Setting("seats", _("Players"), draft.seats, numbers(LAYOUTS), first=True),
        ]

    def put(self, draft: State, name: str, cell: int, value: str) -> State:
        if name == "turn":
            return replace(draft, mover=int(value))
        pairs = _pairs(draft)
        if name in ("discard", "restore"):
            pairs[CHARACTERS.index(value)] += 1 if name == "discard" else -1
            return _with_pairs(draft, pairs)
        draft = _changed(replace(draft, round=max(draft.round, 1)), name, cell, value)
        return _with_pairs(draft, _guessed(draft, pairs))

    def context(self, draft: State) -> Mapping[str, object]:
        names, layout = card_names(), draft.layout
        return {
            "seats": draft.seats,
            "names": names,
            "characters": CHARACTERS,
            "counts": range(1, _MOST_ON_A_KEY + 1),
            "places": [
                {
                    "character": "" if card == EMPTY else card.upper(),
                    "side": "mirrored" if lies_mirrored(cell) and card != ALICE else "normal",
                    "name": cell.name,
                    "label": f"{cell.name}: {names.get(card) or _('empty')}",
                }
                for cell, card in zip(layout.cells, draft.grid, strict=True)
            ],
            "guests": [
                (player_name(seat), _holdings(draft, seat), seat == draft.alice)
                for seat in range(draft.seats)
            ],
            "last_round": draft.round >= layout.rounds,
            "pairs_due": _pairs_due(draft),
            "pairs": list(zip(CHARACTERS, _pairs(draft), strict=True)),
        }


def _changed(draft: State, name: str, cell: int, value: str) -> State:
    match name:
        case "grid":
            return _with_card(draft, cell, value)
        case "held":
            return _with_count(draft, *divmod(cell, len(CHARACTERS)), value)
        case "alice":
            holder = None if draft.alice == int(value) else int(value)
            return replace(draft, alice=holder, grid=draft.grid.replace(ALICE, EMPTY))
        case "round":
            return replace(draft, round=int(value))
    return _with_seats(draft, int(value))


def _with_card(draft: State, cell: int, card: str) -> State:
    if card == ALICE:
        draft = replace(draft, alice=None, grid=draft.grid.replace(ALICE, EMPTY))
    elif card not in CHARACTERS:
        card = EMPTY
    elif lies_mirrored(draft.layout.cells[cell]):
        card = card.lower()
    return replace(draft, grid="".join(with_item(draft.grid, cell, card)))


def _with_count(draft: State, seat: int, character: int, value: str) -> State:
    held = draft.collections[seat]
    if value == MORE:
        count = min(abs(held[character]) + 1, _MOST_COPIES) * (-1 if held[character] < 0 else 1)
    else:
        count = int(value)
    collections = with_item(draft.collections, seat, with_item(held, character, count))
    return replace(draft, collections=collections)


def _with_seats(draft: State, seats: int) -> State:
    """What was entered stays, as far as the new table has room for it."""
    layout, cards = LAYOUTS[seats], dict(zip(draft.layout.cells, draft.grid, strict=True))
    return replace(
        draft,
        grid="".join(cards.get(cell, EMPTY) for cell in layout.cells),
        collections=(*draft.collections, NO_CARDS, NO_CARDS)[:seats],
        mover=draft.mover if draft.mover < seats else 0,
        round=min(draft.round, layout.rounds),
        alice=draft.alice if draft.alice in range(seats) else None,
    )


def _pairs(draft: State) -> list[int]:
    """How many pairs of each character have collided."""
    return [
        max(left - coming, 0) // 2
        for left, coming in zip(unseen(draft), draft.to_come, strict=True)
    ]


def _pairs_due(draft: State) -> int:
    return max(discarded(draft), 0) // 2


def _guessed(draft: State, pairs: list[int]) -> list[int]:
    """The table tells how many pairs are gone, but not which. This stays near to `pairs`."""
    left, due = [max(count, 0) for count in unseen(draft)], _pairs_due(draft)
    pairs = [min(count, cards // 2) for count, cards in zip(pairs, left, strict=True)]
    while sum(pairs) > due:
        pairs[pairs.index(max(pairs))] -= 1
    for _pair in range(due - sum(pairs)):
        deck = [cards - 2 * count for count, cards in zip(pairs, left, strict=True)]
        pairs[deck.index(max(deck))] += 1
    return pairs


def _with_pairs(draft: State, pairs: Sequence[int]) -> State:
    if draft.round >= draft.layout.rounds:
        return replace(draft, to_come=NO_CARDS)
    to_come = tuple(
        left - 2 * min(max(count, 0), left // 2) if left > 0 else 0
        for left, count in zip(unseen(draft), pairs, strict=True)
    )
    return replace(draft, to_come=to_come)


def _holdings(draft: State, seat: int) -> list[Mapping[str, object]]:
    holdings: list[Mapping[str, object]] = []
    for character, count in zip(CHARACTERS, draft.collections[seat], strict=True):
        card = character.lower() if count < 0 else character
        label = f"{player_name(seat)}, {card_names()[card]}: {abs(count)}"
        side = side_of(card) if count else "none"
        holdings.append({"character": character, "side": side, "count": abs(count), "label": label})
    return holdings
