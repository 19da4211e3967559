"""Fills in the gifts and the played cards, which nobody reads off a table at a glance."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, combinations_with_replacement, islice

from games.contract import Illegal
from games.yellowhouse.cards import (
    CARDS_PER_ELEMENT,
    GIFT_SIZE,
    HAND_SIZE,
    SEATS,
    Element,
    Hand,
    counted,
    other,
    spread,
)
from games.yellowhouse.position_checks import check, token_faults
from games.yellowhouse.setup import NO_CARDS, Setup

_MOST_RANKED, _MOST_TRIED = 100, 12
"""They bound the cost of a tap that leaves an impossible position."""


def completed(setup: Setup, *, keep_gifts: bool = False) -> Setup:
    """A possible position if one is found. Otherwise one whose fault is not the guess's."""
    if _possible(setup):
        return setup
    if set(setup.levels) == {1} and not setup.trick and min(map(sum, setup.hands)) >= HAND_SIZE:
        return replace(setup, played=NO_CARDS, gifts=setup.gifts if keep_gifts else NO_CARDS)
    guesses = list(islice(_guesses(setup, keep_gifts), _MOST_TRIED))
    return next(filter(_possible, guesses), guesses[0])


def _possible(setup: Setup) -> bool:
    try:
        check(setup.state())
    except Illegal:
        return False
    return True


def _guesses(setup: Setup, keep_gifts: bool) -> Iterator[Setup]:
    """Those that explain the tokens first, and then those nearest to the present gifts."""
    given = _added(*setup.gifts)
    ranked = sorted(
        (
            sum(1 for _fault in token_faults(setup.levels, gifts, played, sum(setup.support))),
            sum(abs(new - old) for new, old in zip(gifts, given, strict=True)),
            order,
            gifts,
            played,
        )
        for order, played in enumerate(_played_in_all(setup))
        for gifts in ([given] if keep_gifts else _hands_of(2 * GIFT_SIZE))
    )
    nearest = None
    for *_rank, gifts, played in ranked[:_MOST_RANKED]:
        for split in [setup.gifts] if keep_gifts else _splits(gifts, setup.gifts[0]):
            guess = replace(setup, gifts=split, played=_shared_out(setup, split, played))
            nearest = nearest or guess
            if _added(*guess.played) == played and _fit_in_hands(guess):
                yield guess
    assert nearest
    yield nearest


def _played_in_all(setup: Setup) -> list[Hand]:
    """What both may have played: the cards that are nowhere else, less those not dealt."""
    shown = _added(*setup.hands, *setup.scored)
    missing = [max(CARDS_PER_ELEMENT - count, 0) for count in shown]
    if setup.trick and not setup.in_round:
        missing[setup.trick[-1]] += 1  # It is both played and scored.
    undealt = sum(missing) - sum(max(HAND_SIZE - sum(hand), 0) for hand in setup.hands)
    options = [
        tuple(count - stock[card] for card, count in enumerate(missing))
        for stock in _hands_of(min(max(undealt, 0), len(Element)))
    ]
    return [played for played in options if min(played) >= 0]


def _shared_out(setup: Setup, gifts: Sequence[Hand], played: Hand) -> tuple[Hand, ...]:
    """Each seat has played its claims and the gifts that it lacks. The rest go round."""
    shares = [
        [
            max(gifts[other(seat)][card] - setup.hands[seat][card], 0, (seat, card) in setup.claims)
            for card in Element
        ]
        for seat in SEATS
    ]
    for card in spread(
        tuple(all_ - one - two for all_, one, two in zip(played, *shares, strict=True))
    ):
        room = [HAND_SIZE - sum(setup.hands[seat]) - sum(shares[seat]) for seat in SEATS]
        if max(room) > 0:
            shares[room.index(max(room))][card] += 1
    return tuple(tuple(map(int, share)) for share in shares)


def _fit_in_hands(setup: Setup) -> bool:
    return all(sum(setup.hands[seat]) + sum(setup.played[seat]) <= HAND_SIZE for seat in SEATS)


def _splits(gifts: Hand, preferred: Hand) -> list[tuple[Hand, Hand]]:
    """The ways in which the four cards could have been given."""
    firsts = {counted(cards) for cards in combinations(spread(gifts), GIFT_SIZE)}
    return [
        (first, tuple(both - one for both, one in zip(gifts, first, strict=True)))
        for first in sorted(firsts, key=lambda first: (first != preferred, first))
    ]


@cache
def _hands_of(size: int) -> list[Hand]:
    """The most even first, as they are the likeliest."""
    return sorted(map(counted, combinations_with_replacement(Element, size)), key=max)


def _added(*hands: Hand) -> Hand:
    return tuple(map(sum, zip(*hands, strict=True)))
