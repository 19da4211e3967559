"""Setting up The Yellow House: the hands, the tokens and the trick. The rest is guessed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from games.editing import Editor, Pad, Setting, numbers, player_name, turn_setting, with_item
from games.presentation import gettext as _
from games.presentation import gettext_lazy
from games.yellowhouse.cards import (
    CARDS_PER_ELEMENT,
    GIFT_SIZE,
    SEATS,
    SUPPORT_PER_ROUND,
    TOP_LEVEL,
    Element,
    Hand,
    counted,
)
from games.yellowhouse.position_checks import check
from games.yellowhouse.position_notation import parse, write_setup
from games.yellowhouse.setup import Setup
from games.yellowhouse.ui.editor_guesses import completed
from games.yellowhouse.ui.wording import element_name

_COUNTS = range(CARDS_PER_ELEMENT + 1)
_LEVELS = range(1, TOP_LEVEL + 1)


class YellowHouseEditor(Editor[Setup]):
    blank = "M3I3P3S3.M3I3P3S3 p1"
    advice = gettext_lazy(
        "Tap how many cards of each element the players hold. Then place the tokens, and the trick."
    )

    def read(self, text: str) -> Setup:
        draft = parse(text)
        cards = (*draft.hands, *draft.played, *draft.gifts, *draft.scored)
        if max(map(max, cards)) > CARDS_PER_ELEMENT or len(set(draft.trick)) < len(draft.trick):
            check(draft.state())
        return draft

    def write(self, draft: Setup) -> str:
        return write_setup(draft)

    def pads(self, draft: Setup) -> Mapping[str, Pad]:
        cells, elements = len(SEATS) * len(Element), range(len(Element))
        return {
            "hands": Pad(_COUNTS, cells),
            "played": Pad(_COUNTS, cells),
            "trick": Pad(elements),
            **{f"level{card}": Pad(_LEVELS) for card in elements},
            **{f"{name}{seat}": Pad(elements) for name in ("gift", "scored") for seat in SEATS},
        }

    def settings(self, draft: Setup) -> Sequence[Setting]:
        label, counts = _("Support used by %(name)s"), numbers(range(SUPPORT_PER_ROUND + 1))
        return [
            turn_setting(len(SEATS), draft.turn),
            *(
                Setting(f"support{seat}", label % {"name": player_name(seat)}, used, counts)
                for seat, used in enumerate(draft.support)
            ),
        ]

    def put(self, draft: Setup, name: str, cell: int, value: str) -> Setup:
        kind = name.rstrip("0123")
        index = int(name.removeprefix(kind) or cell)
        if kind == "played":
            return replace(draft, played=_with_count(draft.played, cell, int(value)))
        return completed(_changed(draft, kind, index, int(value)), keep_gifts=kind == "gift")

    def context(self, draft: Setup) -> Mapping[str, object]:
        return {
            "draft": draft,
            "names": [player_name(seat) for seat in SEATS],
            "elements": [(card.value, card.word, element_name(card)) for card in Element],
            "counts": _COUNTS,
            "levels": _LEVELS,
        }


def _changed(draft: Setup, kind: str, index: int, number: int) -> Setup:
    match kind:
        case "hands":
            return replace(draft, hands=_with_count(draft.hands, index, number))
        case "level":
            return _in_order(replace(draft, levels=with_item(draft.levels, index, number)))
        case "trick":
            return _in_order(replace(draft, trick=tuple({*draft.trick} ^ {Element(number)})))
        case "support":
            return replace(draft, support=with_item(draft.support, index, number))
        case "gift":
            gift = _with_gift(draft.gifts[index], number)
            return replace(draft, gifts=with_item(draft.gifts, index, gift))
        case "scored":
            count = int(not draft.scored[index][number])
            return replace(
                draft, scored=_with_count(draft.scored, index * len(Element) + number, count)
            )
    return replace(draft, turn=number)


def _with_count(hands: Sequence[Hand], cell: int, count: int) -> tuple[Hand, ...]:
    seat, card = divmod(cell, len(Element))
    return with_item(hands, seat, with_item(hands[seat], card, count))


def _in_order(draft: Setup) -> Setup:
    """Each claim is on a higher level than the last, so the tokens tell the trick's order."""
    trick = sorted(draft.trick, key=lambda card: (draft.levels[card], card))
    return replace(draft, trick=tuple(trick))


def _with_gift(gift: Hand, card: int) -> Hand:
    """A tap on a whole gift begins it again."""
    if sum(gift) >= GIFT_SIZE:
        return counted([Element(card)])
    return with_item(gift, card, gift[card] + 1)
