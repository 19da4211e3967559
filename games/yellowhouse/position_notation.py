"""A position such as `M2I3P3S2.M3I2P3S3 p2 levels2222 trick-M played-MS.I gave-MI.PS`."""

from collections.abc import Iterable

from games.contract import Unreadable
from games.position_notation import PositionNotation
from games.position_words import (
    NOTHING,
    Words,
    check_seat,
    counted_pattern,
    read_counts,
    write_counts,
)
from games.yellowhouse.cards import SEATS, Element, Hand, spread
from games.yellowhouse.notation import BY_LETTER
from games.yellowhouse.position_checks import check
from games.yellowhouse.setup import NO_CARDS, Setup
from games.yellowhouse.state import State

_EXAMPLE = "M2I3P3S2.M3I2P3S3 p2 levels2222 trick-M played-MS.I gave-MI.PS"
_LETTERS = "MIPS"
_CARD = counted_pattern(_LETTERS)
_CARDS = f"(?:{NOTHING}|(?:{_CARD})+)"


class YellowHouseNotation(PositionNotation[State]):
    def write(self, state: State) -> str:
        return write_setup(Setup.of(state))

    def read(self, text: str) -> State:
        state = parse(text).state()
        check(state)
        return state


def write_setup(setup: Setup) -> str:
    words = [
        _write_hands(setup.hands) if setup.hands != NO_CARDS else "deal",
        f"p{setup.turn + 1}",
        set(setup.levels) != {1} and "levels" + "".join(map(str, setup.levels)),
        setup.trick and "trick-" + _spelt(setup.trick),
        setup.played != NO_CARDS and "played-" + _write_hands(setup.played),
        any(setup.support) and "support" + ".".join(map(str, setup.support)),
        setup.gifts != NO_CARDS and "gave-" + ".".join(map(_spelt, map(spread, setup.gifts))),
        setup.scored != NO_CARDS and "scored-" + ".".join(map(_spelt, map(spread, setup.scored))),
    ]
    return " ".join(word for word in words if isinstance(word, str))


def parse(text: str) -> Setup:
    """What the text says, possible or not."""
    words = Words(text, _EXAMPLE)
    turn = words.seat() or 0
    check_seat(turn, len(SEATS))
    levels = words.labelled("levels", r"\d(?:\.?\d){3}") or "1111"
    trick = words.labelled("trick", f"[{_LETTERS}]+") or ""
    support = words.labelled("support", r"\d[-.]\d") or "0.0"
    played, gifts, scored = (_read_pair(words, label) for label in ("played", "gave", "scored"))
    return Setup(
        hands=_read_hands(words),
        turn=turn,
        levels=tuple(int(level) for level in levels.replace(".", "")),
        trick=tuple(BY_LETTER[letter] for letter in trick.lower()),
        played=played,
        support=(int(support[0]), int(support[-1])),
        gifts=gifts,
        scored=scored,
    )


def _read_pair(words: Words, label: str) -> tuple[Hand, ...]:
    found = words.labelled(label, rf"{_CARDS}\.{_CARDS}")
    return tuple(map(_read_cards, found.split("."))) if found else NO_CARDS


def _read_hands(words: Words) -> tuple[Hand, ...]:
    undealt = words.take("deal")
    groups = words.pieces(f"{_CARD}|{NOTHING}")
    if undealt and any(groups):
        raise words.unreadable(undealt[0])
    if undealt:
        return NO_CARDS
    if len(groups) != len(SEATS):
        raise Unreadable("two-hands")
    return tuple(_read_cards(" ".join(group)) for group in groups)


def _read_cards(text: str) -> Hand:
    counts = read_counts(text.upper())
    return tuple(sum(count for card, count in counts if card == one) for one in _LETTERS)


def _write_hands(hands: Iterable[Hand]) -> str:
    return ".".join(write_counts(zip(_LETTERS, hand, strict=True)) for hand in hands)


def _spelt(cards: Iterable[Element]) -> str:
    return "".join(_LETTERS[card] for card in cards) or NOTHING
