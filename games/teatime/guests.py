"""The players' collections, as the board draws and speaks them."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.presentation import Names
from games.teatime.cards import ALICE, ALICE_POINTS, CHARACTERS, POINTS, points
from games.teatime.choices import holding_spot
from games.teatime.state import State, Take, View
from games.teatime.wording import card_names


@dataclass(frozen=True)
class Holding:
    """One player's cards of one character."""

    spot: str
    character: str
    side: str
    count: str
    points: str
    label: str
    arrivals: list[tuple[str, str]]
    """The cell and side of each card that the last move brought here."""
    collided: bool


@dataclass(frozen=True)
class Guest:
    name: str
    score: int
    holdings: list[Holding]
    has_alice: bool
    alice_spot: str
    alice_from: str
    is_viewer: bool
    to_move: bool


def side_of(card: str) -> str:
    return "mirrored" if card.islower() else "normal"


def last_take(table: State) -> Take | None:
    """The latest move, even where a deal has followed it."""
    return table.last or (table.previous.last if table.previous else None)


def guests(view: View, names: Names) -> list[Guest]:
    table, last, cards = view.table, last_take(view.table), card_names()
    label = _("%(card)s: %(count)s held, worth %(points)s")
    short = {
        worth: ngettext("%(points)s pt", "%(points)s pts", worth) % {"points": worth}
        for worth in POINTS
    }
    rows = []
    for seat, total in enumerate(table.scores):
        took = last if last and last.seat == seat else Take(seat, (), "", "")
        cells = [table.layout.cells[index].name for index in took.cells]
        taken = list(zip(cells, took.cards, strict=True))
        holdings = []
        for character, count in zip(CHARACTERS, table.collections[seat], strict=True):
            card = character.lower() if count < 0 else character
            holdings.append(
                Holding(
                    spot=holding_spot(seat, character),
                    character=character,
                    side=side_of(card) if count else "none",
                    count=str(abs(count)),
                    points=short[points(count)],
                    label=label
                    % {"card": cards[card], "count": abs(count), "points": points(count)},
                    arrivals=[(at, side_of(new)) for at, new in taken if new.upper() == character],
                    collided=character in took.collided,
                )
            )
        rows.append(
            Guest(
                name=names[seat],
                score=total,
                holdings=holdings,
                has_alice=seat == table.alice,
                alice_spot=holding_spot(seat, ALICE),
                alice_from=next((at for at, new in taken if new == ALICE), ""),
                is_viewer=seat == view.viewer,
                to_move=seat == table.mover and not view.finished,
            )
        )
    return rows


@dataclass(frozen=True)
class Breakdown:
    """Where one player's final score came from."""

    name: str
    sets: int
    absent: int
    alice: int
    total: int
    won: bool


def breakdowns(table: State, names: Names) -> list[Breakdown]:
    rows = [
        Breakdown(
            name=names[seat],
            sets=sum(points(count) for count in held if count),
            absent=held.count(0) * points(0),
            alice=ALICE_POINTS if seat == table.alice else 0,
            total=table.scores[seat],
            won=seat in table.winners,
        )
        for seat, held in enumerate(table.collections)
    ]
    return sorted(rows, key=lambda row: (-row.total, not row.won))
