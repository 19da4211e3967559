"""The whole table in words, for someone who cannot see it."""

from collections.abc import Iterator

from games.presentation import Names, once_a_language
from games.presentation import gettext as _
from games.teatime.cards import CHARACTERS, EMPTY
from games.teatime.state import State
from games.teatime.ui.wording import card_names


@once_a_language
def read_out(table: State, names: tuple[str, ...]) -> str:
    """Remembered, as every viewer hears the same."""
    return " ".join(_sentences(table, names))


def _sentences(table: State, names: Names) -> Iterator[str]:
    layout, cards = table.layout, card_names()
    yield _("Round %(round)s of %(rounds)s.") % {"round": table.round, "rounds": layout.rounds}

    for row in range(layout.rows):
        lying = [
            f"{cell.name} {cards[card]}"
            for cell, card in zip(layout.cells, table.grid, strict=True)
            if cell.row == row and card != EMPTY
        ]
        if lying:
            yield _("Row %(row)s: %(cards)s.") % {"row": row + 1, "cards": ", ".join(lying)}

    def counted(counts: tuple[int, ...]) -> str:
        return ", ".join(
            f"{abs(count)} {cards[character.lower() if count < 0 else character]}"
            for character, count in zip(CHARACTERS, counts, strict=True)
            if count
        )

    for name, held, score in zip(names, table.collections, table.scores, strict=True):
        if any(held):
            sentence = _("%(name)s scores %(score)s with %(cards)s.")
        else:
            sentence = _("%(name)s scores %(score)s with no character cards.")
        yield sentence % {"name": name, "score": score, "cards": counted(held)}

    if table.alice is not None:
        yield _("%(name)s holds Alice.") % {"name": names[table.alice]}
    if any(table.to_come):
        yield _("Still to come: %(cards)s.") % {"cards": counted(table.to_come)}
