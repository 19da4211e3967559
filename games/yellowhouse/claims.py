"""Which claims a hand can make, and at what cost. Nothing here sees the opponent's cards."""

from contextlib import suppress

from games.contract import Illegal
from games.yellowhouse.cards import SUPPORT_PER_ROUND, TOP_LEVEL, Claim, Element, Hand, Strengthen
from games.yellowhouse.state import Play, Table


def legal_claims(table: Table, hand: Hand) -> list[Claim | Strengthen]:
    legal: list[Claim | Strengthen] = []
    for element in Element:
        for move in (Claim(element), Strengthen(element), Strengthen(element, support=True)):
            with suppress(Illegal):
                priced(table, hand, move)
                legal.append(move)
    return legal


def priced(table: Table, hand: Hand, move: Claim | Strengthen) -> Play:
    """The play that the seat to move would make, or `Illegal` with the rule in its way."""
    element = move.element
    start = table.levels[element]
    to_beat = table.trick[-1].level if table.trick else 0
    if any(play.element == element for play in table.trick):
        raise Illegal("already-claimed", element=element.word)
    if not hand[element]:
        raise Illegal("none-held", element=element.word)
    if to_beat == TOP_LEVEL:
        raise Illegal("top-level")
    if isinstance(move, Claim):
        if start <= to_beat:
            raise Illegal("not-higher", element=element.word, level=start, to_beat=to_beat)
        return Play(table.turn, element, start, start)
    if not table.trick:
        raise Illegal("leader-must-claim")
    if start > to_beat:
        raise Illegal("already-higher", element=element.word)
    if move.support and table.support_used(table.turn) == SUPPORT_PER_ROUND:
        raise Illegal("support-limit")
    if move.support and not table.support_left:
        raise Illegal("support-gone")
    play = Play(table.turn, element, start, to_beat + 1, move.support)
    if hand[element] < play.cards:
        code = "too-few-with-support" if move.support else "too-few"
        raise Illegal(
            code, element=element.word, level=play.level, needed=play.cards, held=hand[element]
        )
    return play


def can_use_support(table: Table) -> bool:
    return table.support_left > 0 and table.support_used(table.turn) < SUPPORT_PER_ROUND


def obstacle(table: Table, hand: Hand, element: Element) -> Illegal | None:
    """Why the seat to move cannot play an element even in the cheapest way, if it cannot."""
    outranks = not table.trick or table.levels[element] > table.trick[-1].level
    cheapest = Claim(element) if outranks else Strengthen(element, can_use_support(table))
    try:
        priced(table, hand, cheapest)
    except Illegal as illegal:
        return illegal
    return None
