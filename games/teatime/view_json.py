"""Tea Time's view as programs get it. Its keys are a promise: add to them, and change none."""

from typing import Annotated

from msgspec import Struct

from games.match_json import about
from games.teatime.cards import CHARACTERS, EMPTY, Collection
from games.teatime.state import View


class TeaTimeView(Struct, frozen=True):
    round: Annotated[int, about("Counted from 1.")]
    rounds: Annotated[int, about("How many the match has.")]
    rows: Annotated[int, about("Of the grid.")]
    columns: Annotated[int, about("Of the grid.")]
    grid: Annotated[
        dict[str, str],
        about(
            "The cards by cell, as in `a1`. A capital of `HCRQPM` is a normal side, a small "
            "letter a mirrored one, and `A` is Alice. Empty cells are left out."
        ),
    ]
    most_cards: Annotated[int, about("How many cards this turn may take.")]
    collections: Annotated[list[dict[str, int]], about("By seat, how many of each card it holds.")]
    alice: Annotated[int | None, about("The seat that holds Alice, if any.")]
    to_come: Annotated[dict[str, int], about("How many of each character are yet to be dealt.")]


def view_json(view: View) -> TeaTimeView:
    table, layout = view.table, view.table.layout
    cells = zip(layout.cells, table.grid, strict=False)
    return TeaTimeView(
        round=table.round,
        rounds=layout.rounds,
        rows=layout.rows,
        columns=layout.columns,
        grid={cell.name: card for cell, card in cells if card != EMPTY},
        most_cards=table.most_cards,
        collections=[_held(collection) for collection in table.collections],
        alice=table.alice,
        to_come=dict(zip(CHARACTERS, table.to_come, strict=True)),
    )


def _held(collection: Collection) -> dict[str, int]:
    return {
        character if count > 0 else character.lower(): abs(count)
        for character, count in zip(CHARACTERS, collection, strict=True)
        if count
    }
