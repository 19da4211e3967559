"""Whether the cards of a position that was set up add up."""

from games.contract import Illegal
from games.position_words import check_seat
from games.teatime.cards import ALICE, CHARACTERS, EMPTY
from games.teatime.grid import lies_mirrored
from games.teatime.state import State


def check(state: State) -> None:
    """Raise `Illegal`. Which player took which card, and on what turn, is not checked."""
    check_seat(state.mover, state.seats)
    if not (0 if state.cleared else 1) <= state.round <= state.layout.rounds:
        raise Illegal("no-such-round", seats=state.seats, rounds=state.layout.rounds)
    for cell, card in zip(state.layout.cells, state.grid, strict=True):
        if card.upper() in CHARACTERS and card.islower() != lies_mirrored(cell):
            raise Illegal("deal-sides", cell=cell.name)
    _check_alice(state)
    _check_table(state)
    _check_deck(state)


def unseen(state: State) -> tuple[int, ...]:
    """How many cards of each character are in the deck or discarded."""
    return tuple(
        state.layout.copies
        - state.grid.upper().count(character)
        - sum(abs(held[index]) for held in state.collections)
        for index, character in enumerate(CHARACTERS)
    )


def discarded(state: State) -> int:
    """How many of the cards that were dealt are neither on the grid nor held."""
    layout = state.layout
    return sum(unseen(state)) - len(layout.cells) * (layout.rounds - state.round)


def _check_alice(state: State) -> None:
    held = state.alice is not None
    if state.grid.count(ALICE) + held > 1:
        raise Illegal("one-alice")
    untouched = not state.round or (EMPTY not in state.grid and ALICE not in state.grid)
    if untouched and held:
        raise Illegal("alice-too-early")
    if not untouched and not held and ALICE not in state.grid:
        raise Illegal("alice-missing")
    if state.cleared and state.alice is not None and state.alice != state.mover:
        raise Illegal("alice-opens", player=state.alice + 1)


def _check_table(state: State) -> None:
    copies = state.layout.copies
    for character, left in zip(CHARACTERS, unseen(state), strict=True):
        if left < 0:
            raise Illegal("too-many-shown", character=character, count=copies - left, copies=copies)
    if (gone := discarded(state)) < 0:
        dealt = len(state.layout.cells) * state.round
        raise Illegal("more-than-dealt", count=dealt - gone, dealt=dealt, round=state.round)
    # Half of each deal is mirrored, and a collision takes one card of each side.
    sides = [1 if card.isupper() else -1 for card in state.grid if card.upper() in CHARACTERS]
    sides += [count for held in state.collections for count in held]
    if sum(sides):
        normal = sum(count for count in sides if count > 0)
        raise Illegal("sides-unequal", normal=normal, mirrored=normal - sum(sides))


def _check_deck(state: State) -> None:
    layout = state.layout
    needed = len(layout.cells) * (layout.rounds - state.round)
    if sum(state.to_come) != needed:
        raise Illegal("deck-size", count=sum(state.to_come), needed=needed, round=state.round)
    for character, left, coming in zip(CHARACTERS, unseen(state), state.to_come, strict=True):
        if coming > left:
            count = layout.copies - left + coming
            raise Illegal("too-many-in-all", character=character, count=count, copies=layout.copies)
        if (left - coming) % 2:
            raise Illegal("odd-discards", character=character, count=left - coming)
