"""What can be said of a move from its player's view alone. Nothing here sees a hidden card."""

from collections.abc import Iterator
from itertools import compress
from math import fsum

from games.contract import Note, Value
from games.yellowhouse.cards import (
    SUPPORT_PER_ROUND,
    Claim,
    Element,
    Give,
    Hand,
    Move,
    Pass,
    Strengthen,
    counted,
    other,
)
from games.yellowhouse.claims import legal_claims, priced
from games.yellowhouse.engine.odds import minus, odds_of, own_hand
from games.yellowhouse.engine.packed import OPPONENT, after, claims
from games.yellowhouse.state import Play, View

_LIKELY, _UNLIKELY = 60, 35
"""The percentages at which an answer is worth a warning, and its absence a mention."""


def merits(view: View, move: Move, instead_of: Move | None = None) -> list[Note]:
    """The weightiest first."""
    if isinstance(move, Give):
        return list(_gift_merits(view, move))
    if isinstance(move, Pass):
        return list(_pass_merits(view, instead_of))
    return list(_claim_merits(view, move, priced(view.table, own_hand(view), move)))


def faults(view: View, move: Move) -> list[Note]:
    """The weightiest first."""
    if isinstance(move, Give):
        return list(_gift_faults(view, move))
    if isinstance(move, Pass):
        rival = other(view.table.turn)
        count = view.table.hand_size(rival)
        return [Note("gives-lead" if count > 1 else "gives-last-lead", rival, {"count": count})]
    return list(_claim_faults(view, move, priced(view.table, own_hand(view), move)))


def percent(chance: float) -> int:
    """To the nearest five, but never rounded to a certainty."""
    return min(max(5 * round(20 * chance), 5), 95)


def _claim_merits(view: View, move: Claim | Strengthen, play: Play) -> Iterator[Note]:
    table, seat, left = view.table, play.seat, _left(view, play)
    about, answered = _about(play, left), _answered(view, move)
    if not any(left):
        yield Note("goes-out", seat, about)
        return
    if len(table.trick) == len(Element) - 1:
        yield Note("fourth-claim", seat)
    elif not answered:
        yield Note("unanswerable", seat, about)
    elif percent(answered) <= _UNLIKELY:
        yield Note("seldom-answered", other(seat), {**about, "percent": percent(answered)})
    if table.trick and table.hand_size(other(seat)) == 1:
        yield Note("must-fight", other(seat))
    if isinstance(move, Strengthen) and left[play.element] and _is_highest(view, play):
        yield Note("lifts-own", seat, about)
    if isinstance(move, Strengthen) and move.support and left[play.element] == 1:
        yield Note("support-saves", seat, about)
    if not table.trick and _rank(view, play.element) == "lowest":
        yield Note("leads-low", seat, about)
    if not left[play.element] and not _is_highest(view, play):
        yield Note("clears", seat, {**about, "shed": play.cards})
    elif play.cards > 1:
        yield Note("sheds", seat, {"shed": play.cards, "left": sum(left)})
    if (top := _top(view, left)) != play.element and table.levels[top] > play.level:
        yield Note("keeps-high", seat, _holding(view, top))
    if table.trick and isinstance(move, Claim):
        yield Note("plain-answer", seat, about)
    if not table.trick and 1 < own_hand(view)[play.element] == max(own_hand(view)):
        yield Note("leads-long", seat, _holding(view, play.element))


def _claim_faults(view: View, move: Claim | Strengthen, play: Play) -> Iterator[Note]:
    table, seat, left = view.table, play.seat, _left(view, play)
    about, answered = _about(play, left), _answered(view, move)
    if not any(left):
        return
    if isinstance(move, Claim):
        if _rank(view, play.element) == "highest":
            yield Note("spends-high", seat, about)
    elif not left[play.element] and (least := _rival_holds(view, play.element)):
        yield Note("lifts-theirs", other(seat), {**about, "count": least})
    if answered == 1:
        yield Note("always-answered", other(seat), about)
    elif percent(answered) >= _LIKELY:
        yield Note("often-answered", other(seat), {**about, "percent": percent(answered)})
    if play.support:
        spare = min(SUPPORT_PER_ROUND - table.support_used(seat), table.support_left) - 1
        if left[play.element] == 1:
            yield Note("support-strands", seat, about)
        if not spare:
            yield Note("last-support", seat)
    for element in Element:
        lower = table.levels[element] < play.start
        if lower and left[element] and _rank(view, element) == "lowest":
            yield Note("keeps-low", seat, _holding(view, element))


def _pass_merits(view: View, instead_of: Move | None) -> Iterator[Note]:
    table, hand = view.table, own_hand(view)
    answers = legal_claims(table, hand)
    if not answers:
        yield Note("no-answer", table.turn, {"level": table.trick[-1].level})
        return
    saved = max(answers, key=lambda move: (move == instead_of, table.levels[move.element]))
    yield Note("holds-back", table.turn, _holding(view, saved.element))
    if all(isinstance(move, Strengthen) and move.support for move in answers):
        yield Note("saves-support", table.turn)


def _gift_merits(view: View, gift: Give) -> Iterator[Note]:
    kept = minus(own_hand(view), counted(gift.cards))
    for element in sorted(dict.fromkeys(gift.cards), key=lambda element: -kept[element]):
        about: dict[str, Value] = {"element": element.word, "count": kept[element]}
        if kept[element] > 1:
            yield Note("gift-lifts-own", view.viewer, about)
        elif not kept[element]:
            yield Note("gift-clears", view.viewer, about)


def _gift_faults(view: View, gift: Give) -> Iterator[Note]:
    kept = minus(own_hand(view), counted(gift.cards))
    for element in sorted(dict.fromkeys(gift.cards), key=kept.__getitem__):
        if kept[element] <= 1:
            code = "gift-keeps-one" if kept[element] else "gift-keeps-none"
            yield Note(code, view.viewer, {"element": element.word})
    longest = max(Element, key=kept.__getitem__)
    if longest not in gift.cards:
        yield Note("gift-leaves-low", view.viewer, _holding(view, longest))


def _answered(view: View, move: Move) -> float:
    """The chance that the opponent holds an answer: exactly 0 or 1 where that is certain."""
    odds, hand = odds_of(view), own_hand(view)
    spots = [after(view.table, hand, opposing, move) for opposing in odds.hands]
    can = [bool(spot[0] & OPPONENT and claims(*spot)) for spot in spots]
    return 1.0 if all(can) else fsum(compress(odds.chances, can))


def _rival_holds(view: View, element: Element) -> int:
    return min(hand[element] for hand in odds_of(view).hands)


def _left(view: View, play: Play) -> Hand:
    return minus(own_hand(view), counted([play.element] * play.cards))


def _about(play: Play, left: Hand) -> dict[str, Value]:
    return {"element": play.element.word, "level": play.level, "count": left[play.element]}


def _holding(view: View, element: Element) -> dict[str, Value]:
    count = own_hand(view)[element]
    return {"element": element.word, "level": view.table.levels[element], "count": count}


def _top(view: View, hand: Hand) -> Element:
    return max((each for each in Element if hand[each]), key=view.table.levels.__getitem__)


def _is_highest(view: View, play: Play) -> bool:
    """Whether no token stands above the claim's."""
    return play.level >= max(view.table.levels)


def _rank(view: View, element: Element) -> str | None:
    """Among the hand's elements, unless they all stand level."""
    held = [level for level, count in zip(view.table.levels, own_hand(view), strict=True) if count]
    ranks = {min(held): "lowest", max(held): "highest"} if len(set(held)) > 1 else {}
    return ranks.get(view.table.levels[element])
