"""A position such as `Hc-q.pM-C.RAPm held-R.hr p2 round1 deck-H8C8R7Q9P8M8`."""

from dataclasses import replace

from games.contract import Illegal, Unreadable
from games.position_notation import PositionNotation
from games.position_words import (
    NOTHING,
    Words,
    counted_pattern,
    in_rows,
    read_counts,
    write_counts,
    write_rows,
)
from games.teatime.cards import ALICE, CHARACTERS, EMPTY, NO_CARDS, Collection
from games.teatime.grid import LAYOUTS
from games.teatime.position_checks import check, unseen
from games.teatime.state import State

_EXAMPLE = "Hc-q.pM-C.RAPm held-R.hr p2 round1 deck-H8C8R7Q9P8M8"
_EMPTY = "-"
_CARDS = f"(?:{NOTHING}|(?:{counted_pattern(CHARACTERS)}|{ALICE})+)"


class TeaTimeNotation(PositionNotation[State]):
    def write(self, state: State) -> str:
        held = ".".join(_write_held(state, seat) for seat in range(state.seats))
        deck = write_counts(zip(CHARACTERS, state.to_come, strict=True))
        words = [
            write_rows(state.grid.replace(EMPTY, _EMPTY), state.layout.columns),
            f"held-{held}",
            f"p{state.mover + 1}",
            f"round{state.round}",
            f"deck-{deck}" if any(state.to_come) else "",
        ]
        return " ".join(filter(None, words))

    def read(self, text: str) -> State:
        state = parse(text)
        check(state)
        return replace(state, dealt_scores=state.scores)


def parse(text: str) -> State:
    """What the text says, possible or not, as far as a `State` can hold it."""
    words = Words(text, _EXAMPLE)
    held = words.labelled("held", rf"{_CARDS}(?:\.{_CARDS})*")
    deck = words.labelled("deck", f"{NOTHING}|(?:{counted_pattern(CHARACTERS)})+")
    number = words.labelled("round", r"\d")
    mover = words.seat()
    groups = words.pieces(f"[{CHARACTERS}{ALICE}{_EMPTY}]")
    holdings = held.split(".") if held else [NOTHING] * _seats_for(groups)
    if len(holdings) not in LAYOUTS:
        raise Unreadable("collection-count")
    layout = LAYOUTS[len(holdings)]
    grid = "".join(in_rows(groups, layout.rows, layout.columns))
    grid = grid.replace(_EMPTY, EMPTY).replace(ALICE.lower(), ALICE)
    holders = [
        seat for seat, cards in enumerate(holdings) for _ in range(cards.upper().count(ALICE))
    ]
    if len(holders) > 1:
        raise Illegal("one-alice")
    state = State(
        grid=grid,
        collections=tuple(_read_held(cards, seat) for seat, cards in enumerate(holdings)),
        to_come=NO_CARDS,
        mover=mover or 0,
        round=int(number or bool(holders or grid.strip(EMPTY))),
        turns=_turns_shown(grid),
        alice=holders[0] if holders else None,
    )
    if mover is None and state.cleared and holders:
        state = replace(state, mover=holders[0])
    return replace(state, to_come=_read_deck(deck, state))


def _turns_shown(grid: str) -> int:
    """The grid tells the first and second turns from the rest, which is all that the rules ask."""
    return 2 if EMPTY in grid and grid.strip(EMPTY) else int(ALICE in grid)


def _seats_for(groups: list[list[str]]) -> int:
    cells = sum(map(len, groups))
    return min(LAYOUTS, key=lambda seats: abs(len(LAYOUTS[seats].cells) - cells))


def _read_held(cards: str, seat: int) -> Collection:
    counts = list(NO_CARDS)
    for card, count in read_counts(cards):
        if card.upper() != ALICE:
            index, side = CHARACTERS.index(card.upper()), 1 if card.isupper() else -1
            if counts[index] * side < 0:
                raise Illegal("both-sides", player=seat + 1, character=card.upper())
            counts[index] += side * count
    return tuple(counts)


def _read_deck(deck: str | None, state: State) -> tuple[int, ...]:
    if deck is None:
        last = state.round >= state.layout.rounds
        return NO_CARDS if last else tuple(max(count, 0) for count in unseen(state))
    counts = read_counts(deck.upper())
    return tuple(sum(count for card, count in counts if card == one) for one in CHARACTERS)


def _write_held(state: State, seat: int) -> str:
    counts = [
        (character if count > 0 else character.lower(), abs(count))
        for character, count in zip(CHARACTERS, state.collections[seat], strict=True)
    ]
    return write_counts([*counts, (ALICE, int(state.alice == seat))])
