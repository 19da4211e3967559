"""Each legal line as the page offers it: its cards, what collides, and the score it leads to."""

from collections.abc import Sequence
from functools import cache, lru_cache

from games.presentation import Choice
from games.presentation import gettext as _
from games.teatime.cards import ALICE, CHARACTERS, Collection, collect, score
from games.teatime.grid import Layout, Line
from games.teatime.notation import write_move
from games.teatime.state import State
from games.teatime.ui.wording import card_names


def holding_spot(seat: int, character: str) -> str:
    return f"held-{seat}-{character}"


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"


def offer(table: State, lines: Sequence[Line]) -> list[Choice]:
    # Translated once, as a turn can have over a hundred moves.
    names = card_names()
    buttons = (_("Take 1 card"), _("Take 2 cards"), _("Take 3 cards"))
    label = _("Take %(line)s: %(cards)s. %(outcome)s")
    plain = _("Score %(score)s (%(change)s)")
    colliding = _("Score %(score)s (%(change)s), %(count)s cards collide")

    seat, grid, cells_of = table.mover, table.grid, table.layout.lines
    held, score_now = table.collections[seat], table.scores[seat]
    gains = {card: f"{holding_spot(seat, card.upper())}:gain" for card in set(grid)}
    outcomes: dict[tuple[int, int], str] = {}
    choices = []
    for line in lines:
        written, picks = _names(table.layout, line)
        cards = "".join([grid[index] for index in cells_of[line]])
        after, collided = collect(held, cards)
        total, lost = _score(after, table.alice == seat or ALICE in cards), 2 * len(collided)
        if not (outcome := outcomes.get((total, lost))):
            figures = {"score": total, "change": signed(total - score_now), "count": lost}
            outcome = outcomes[total, lost] = (colliding if collided else plain) % figures
        listed = ", ".join([names[card] for card in cards])
        if collided:
            marks = _marks(seat, held, picks, cards)
        else:
            marks = tuple({gains[card]: None for card in cards})
        choices.append(
            Choice(
                label=label % {"line": written, "cards": listed, "outcome": outcome},
                picks=picks,
                button=buttons[len(cards) - 1],
                detail=outcome,
                marks=marks,
            )
        )
    return choices


_score = lru_cache(1024)(score)


@cache
def _names(layout: Layout, line: Line) -> tuple[str, tuple[str, ...]]:
    """Of the line, and of each of its cells."""
    return write_move(line), tuple(layout.cells[index].name for index in layout.lines[line])


def colliding_cards(held: Collection, cards: str) -> tuple[list[bool], set[str]]:
    """Which of the taken cards are discarded, and which characters lose cards already held."""
    doomed, losing = [], set()
    for at, card in enumerate(cards):
        count = 0 if card == ALICE else held[CHARACTERS.index(card.upper())]
        opposed_held = max(0, -count if card.isupper() else count)
        seen, opposed_taken = cards.count(card, 0, at + 1), cards.count(card.swapcase())
        doomed.append(seen <= opposed_held + opposed_taken)
        if opposed_held and seen > opposed_taken:
            losing.add(card.upper())
    return doomed, losing


def _marks(seat: int, held: Collection, picks: tuple[str, ...], cards: str) -> tuple[str, ...]:
    doomed, losing = colliding_cards(held, cards)
    marks = {}
    for pick, card, collides in zip(picks, cards, doomed, strict=True):
        if collides:
            marks[pick] = "collide"
        else:
            marks[holding_spot(seat, card.upper())] = "gain"
    marks.update((holding_spot(seat, character), "collide") for character in sorted(losing))
    return tuple(f"{spot}:{mark}" for spot, mark in marks.items())
