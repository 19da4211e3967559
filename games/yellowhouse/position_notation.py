"""A position such as `M2I3P3S2.M3I2P3S3 p2 levels2222 trick-M played-MS.I gave-MI.PS`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from games.contract import Illegal, Unreadable
from games.position_notation import PositionNotation
from games.position_words import (
    NOTHING,
    Words,
    check_seat,
    counted_pattern,
    read_counts,
    write_counts,
)
from games.yellowhouse.cards import SEATS, Element, Give, Hand, counted, other, spread
from games.yellowhouse.notation import BY_LETTER
from games.yellowhouse.position_checks import check
from games.yellowhouse.state import Play, State, Table

EXAMPLE = "M2I3P3S2.M3I2P3S3 p2 levels2222 trick-M played-MS.I gave-MI.PS"
_LETTERS = "MIPS"
_CARD = counted_pattern(_LETTERS)
_CARDS = f"(?:{NOTHING}|(?:{_CARD})+)"
_NO_CARDS = counted(())


class YellowHouseNotation(PositionNotation[State]):
    def write(self, state: State) -> str:
        table = state.table
        played = [table.played(seat) for seat in SEATS]
        support = [table.support_used(seat) for seat in SEATS]
        gifts = [gift.cards if gift else () for gift in state.gifts]
        words = [
            _write_hands(state.hands) if any(map(any, state.hands)) else "deal",
            f"p{table.turn + 1}",
            max(table.levels) > 1 and "levels" + "".join(map(str, table.levels)),
            table.trick and "trick-" + _spelt(play.element for play in table.trick),
            any(map(any, played)) and "played-" + _write_hands(played),
            any(support) and "support" + ".".join(map(str, support)),
            any(gifts) and "gave-" + ".".join(map(_spelt, gifts)),
            any(table.scored) and "scored-" + ".".join(map(_spelt, map(sorted, table.scored))),
        ]
        return " ".join(word for word in words if isinstance(word, str))

    def read(self, text: str) -> State:
        state = parse(text)
        check(state)
        return state


def parse(text: str) -> State:
    """What the text says, possible or not, as far as a `State` can hold it."""
    words = Words(text, EXAMPLE)
    turn = words.seat() or 0
    check_seat(turn, len(SEATS))
    levels = words.labelled("levels", r"\d(?:\.?\d){3}") or "1111"
    trick = words.labelled("trick", f"[{_LETTERS}]+") or ""
    support = words.labelled("support", r"\d[-.]\d") or "0.0"
    played, gave, scored = (_read_pair(words, label) for label in ("played", "gave", "scored"))
    hands = _read_hands(words)
    table = Table(
        turn=turn,
        # A round in which a hand is empty is over, and its card is among those scored.
        round=sum(map(sum, scored)) + all(map(any, hands)),
        levels=tuple(int(level) for level in levels.replace(".", "")),
        scored=tuple(map(spread, scored)),
    )
    table = with_plays(
        table,
        [BY_LETTER[letter] for letter in trick.lower()],
        played,
        (int(support[0]), int(support[-1])),
    )
    return State(table, hands, tuple(Give(spread(gift)) if any(gift) else None for gift in gave))


def with_plays(
    table: Table, trick: Sequence[Element], played: Sequence[Hand], support: Sequence[int]
) -> Table:
    """`played` includes the trick's cards. How its claims were paid for no longer matters."""
    last = other(table.turn) if table.in_round else table.turn
    earlier, plays = [list(cards) for cards in played], []
    for index, card in enumerate(trick):
        seat = last if (len(trick) - index) % 2 else other(last)
        earlier[seat][card] -= 1
        if earlier[seat][card] < 0:
            raise Illegal("claim-not-played", player=seat + 1, element=card.word)
        plays.append(Play(seat, card, table.levels[card], table.levels[card]))
    spent = tuple((tuple(earlier[seat]), support[seat]) for seat in SEATS)
    return replace(table, trick=tuple(plays), spent_before=spent)


def _read_pair(words: Words, label: str) -> tuple[Hand, ...]:
    found = words.labelled(label, rf"{_CARDS}\.{_CARDS}")
    return tuple(map(_read_cards, found.split("."))) if found else (_NO_CARDS, _NO_CARDS)


def _read_hands(words: Words) -> tuple[Hand, ...]:
    undealt = words.take("deal")
    groups = words.pieces(f"{_CARD}|{NOTHING}")
    if undealt and any(groups):
        raise words.unreadable(undealt[0])
    if undealt:
        return _NO_CARDS, _NO_CARDS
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
