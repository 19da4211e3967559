"""Whether the cards, tokens and Support of a position that was set up add up."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from games.contract import Illegal
from games.yellowhouse.cards import (
    CARDS_PER_ELEMENT,
    GIFT_SIZE,
    HAND_SIZE,
    SEATS,
    SUPPORT_PER_ROUND,
    TOP_LEVEL,
    Element,
    Hand,
    counted,
    other,
)
from games.yellowhouse.state import CARDS_TO_WIN, State, Table

_ELEMENTS = tuple(Element)


def check(state: State) -> None:
    """Raise `Illegal`. The order of the round's earlier tricks is not checked."""
    table = state.table
    dealt = any(map(any, state.hands))
    just_scored = _check_ending(state) if dealt and not table.in_round else None
    _check_scored(table, just_scored)
    touched = table.led or set(table.levels) != {1} or any(map(table.support_used, SEATS))
    if not dealt:
        if touched or any(state.gifts):
            raise Illegal("hands-empty")
        return
    _check_cards(state, just_scored)
    _check_gifts(state)
    if all(state.gifts):
        _check_trick(table)
        _check_tokens(state)
    elif touched:
        raise Illegal("played-before-gifts")


def _check_trick(table: Table) -> None:
    claimed = [play.element for play in table.trick]
    for card in Element:
        if claimed.count(card) > 1:
            raise Illegal("claimed-twice", element=card.word)
    if table.in_round and len(claimed) == len(Element):
        raise Illegal("trick-complete")
    for earlier, later in pairwise(table.trick):
        if later.level <= earlier.level:
            raise Illegal("trick-not-rising", first=earlier.element.word, second=later.element.word)


def _check_ending(state: State) -> Element:
    """The card that has just won the round."""
    table = state.table
    if any(state.hands[table.turn]):
        raise Illegal("round-not-closed", player=other(table.turn) + 1)
    if not table.trick or table.trick[-1].element not in table.scored[table.turn]:
        raise Illegal("round-not-closed", player=table.turn + 1)
    return table.trick[-1].element


def _check_scored(table: Table, just_scored: Element | None) -> None:
    for seat in SEATS:
        cards = list(table.scored[seat])
        if just_scored is not None and seat == table.turn:
            cards.remove(just_scored)
        if len(cards) >= CARDS_TO_WIN or len(set(cards)) < len(cards):
            raise Illegal("match-decided", player=seat + 1)


def _check_cards(state: State, just_scored: Element | None) -> None:
    table = state.table
    for card in Element:
        in_round = sum(state.hands[seat][card] + table.played(seat)[card] for seat in SEATS)
        count = in_round + CARDS_PER_ELEMENT - table.deck[card] - (card == just_scored)
        if count > CARDS_PER_ELEMENT:
            raise Illegal("too-many-in-all", element=card.word, count=count)
    for seat in SEATS:
        held, played = sum(state.hands[seat]), sum(table.played(seat))
        if held + played != HAND_SIZE:
            raise Illegal("cards-per-player", player=seat + 1, held=held, played=played)


def _check_gifts(state: State) -> None:
    for giver, gift in enumerate(state.gifts):
        if gift is None:
            continue
        if len(gift.cards) != GIFT_SIZE:
            raise Illegal("gift-count", player=giver + 1)
        holder = other(giver) if all(state.gifts) else giver
        for card in gift.cards:
            had = state.hands[holder][card] + state.table.played(holder)[card]
            if had < gift.cards.count(card):
                code = "gift-not-held" if holder == giver else "gift-not-received"
                raise Illegal(code, player=holder + 1, element=card.word)


def token_faults(
    levels: Sequence[int], given: Hand, played: Hand, support: int
) -> Iterator[Illegal]:
    """`given`, `played` and `support` are both players' together."""
    lifted = least_support = 0
    for card, level, gifts, cards in zip(_ELEMENTS, levels, given, played, strict=True):
        steps = level - 1 - gifts
        if steps < 0:
            yield Illegal("token-too-low", element=card.word, level=1 + gifts)
        # Each step costs a discard, but for one in each claim that has Support.
        elif steps > cards:
            yield Illegal("token-too-high", element=card.word, level=level)
        elif steps and level > sorted(levels)[-2] + 1:
            yield Illegal("token-alone", element=card.word, level=level)
        lifted += steps
        least_support += steps == cards > 0
    if support > max(lifted, 0):
        yield Illegal("support-unexplained")
    if support < least_support:
        yield Illegal("support-missing")


def _check_tokens(state: State) -> None:
    table = state.table
    used = [table.support_used(seat) for seat in SEATS]
    if not all(1 <= level <= TOP_LEVEL for level in table.levels):
        raise Illegal("no-such-level")
    if sum(table.levels) < len(Element) + len(SEATS) * GIFT_SIZE:
        raise Illegal("tokens-unlifted")
    if max(used) > SUPPORT_PER_ROUND or table.support_left < 0:
        raise Illegal("support-over-limit")
    given = counted(card for gift in state.gifts if gift for card in gift.cards)
    played = tuple(sum(table.played(seat)[card] for seat in SEATS) for card in Element)
    for fault in token_faults(table.levels, given, played, sum(used)):
        raise fault
    if any(used[seat] > sum(table.played(seat)) for seat in SEATS):
        raise Illegal("support-unexplained")
