"""Tea Time's view as programs get it. Its keys are a promise: add to them, and change none."""

from msgspec import Struct

from games.teatime.cards import CHARACTERS, EMPTY, Collection
from games.teatime.state import View


class TeaTimeView(Struct, frozen=True):
    round: int
    rounds: int
    rows: int
    columns: int
    grid: dict[str, str]
    most_cards: int
    collections: list[dict[str, int]]
    alice: int | None
    to_come: dict[str, int]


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
