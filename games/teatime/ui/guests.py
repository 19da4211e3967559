"""The players' collections, as the board draws and speaks them."""

from collections.abc import Sequence

from django.utils.translation import ngettext
from msgspec import Struct

from games.presentation import Names, once_a_language
from games.presentation import gettext as _
from games.teatime.cards import ALICE, ALICE_POINTS, CHARACTERS, Collection, points
from games.teatime.state import State, Take, View
from games.teatime.ui.choices import holding_spot
from games.teatime.ui.wording import card_names

Taken = tuple[tuple[str, str], ...]


class Holding(Struct, frozen=True):
    """One player's cards of one character."""

    spot: str
    character: str
    side: str
    count: str
    points: str
    label: str
    arrivals: tuple[tuple[str, str], ...]
    """The cell and side of each card that the last move brought here."""
    collided: bool


class Guest(Struct, frozen=True):
    name: str
    label: str
    score: str
    holdings: tuple[Holding, ...]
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


@once_a_language
def _holdings(seat: int, held: Collection, taken: Taken, collided: str) -> tuple[Holding, ...]:
    return tuple(
        _holding(
            seat,
            character,
            count,
            tuple((at, side_of(new)) for at, new in taken if new.upper() == character),
            character in collided,
        )
        for character, count in zip(CHARACTERS, held, strict=True)
    )


@once_a_language
def _holding(seat: int, character: str, count: int, arrivals: Taken, collided: bool) -> Holding:
    card, worth = character.lower() if count < 0 else character, points(count)
    words = {"card": card_names()[card], "count": abs(count), "points": worth}
    return Holding(
        spot=holding_spot(seat, character),
        character=character,
        side=side_of(card) if count else "none",
        count=str(abs(count)),
        points=ngettext("%(points)s pt", "%(points)s pts", worth) % words,
        label=_("%(card)s: %(count)s held, worth %(points)s") % words,
        arrivals=arrivals,
        collided=collided,
    )


def guests(view: View, names: Names) -> list[Guest]:
    table, last, label = view.table, last_take(view.table), _("Collection of %(name)s")
    rows = []
    for seat, total in enumerate(table.scores):
        took = last if last and last.seat == seat else Take(seat, (), "", "")
        cells = [table.layout.cells[index].name for index in took.cells]
        taken = tuple(zip(cells, took.cards, strict=True))
        rows.append(
            Guest(
                name=names[seat],
                label=label % {"name": names[seat]},
                score=str(total),
                holdings=_holdings(seat, table.collections[seat], taken, took.collided),
                has_alice=seat == table.alice,
                alice_spot=holding_spot(seat, ALICE),
                alice_from=next((at for at, new in taken if new == ALICE), ""),
                is_viewer=seat == view.viewer,
                to_move=seat == table.mover and not view.finished,
            )
        )
    return rows


class Breakdown(Struct, frozen=True):
    """Where one player's final score came from."""

    name: str
    sets: int
    absent: int
    alice: int
    total: int
    won: bool


def breakdowns(table: State, names: Names, winners: Sequence[int] | None = None) -> list[Breakdown]:
    winners = table.winners if winners is None else winners
    rows = [
        Breakdown(
            name=names[seat],
            sets=sum(points(count) for count in held if count),
            absent=held.count(0) * points(0),
            alice=ALICE_POINTS if seat == table.alice else 0,
            total=table.scores[seat],
            won=seat in winners,
        )
        for seat, held in enumerate(table.collections)
    ]
    return sorted(rows, key=lambda row: (-row.total, not row.won))
