"""Deals such as `MMMIIIPPPSSS/MMMMIIIIPPSS`, and moves such as `strengthen money support`."""

from games.contract import Unreadable
from games.yellowhouse.cards import (
    GIFT_SIZE,
    SEATS,
    Claim,
    Deal,
    Element,
    Give,
    Move,
    Pass,
    Strengthen,
    counted,
    spread,
)

BY_LETTER = {element.word[0]: element for element in Element}
BY_WORD = {element.word: element for element in Element}


def read_deal(text: str) -> Deal:
    hands = "".join(text.lower().split()).split("/")
    if len(hands) != len(SEATS) or not set("".join(hands)) <= BY_LETTER.keys():
        raise Unreadable("unreadable-deal")
    return tuple(counted(BY_LETTER[letter] for letter in hand) for hand in hands)


def write_deal(deal: Deal) -> str:
    return "/".join("".join(card.name[0] for card in spread(hand)) for hand in deal)


def read_move(text: str) -> Move:
    match text.lower().split():
        case ["give", *words]:
            if len(words) != GIFT_SIZE:
                raise Unreadable("gift-size")
            return Give(tuple(sorted(_element(word) for word in words)))
        case ["claim", word]:
            return Claim(_element(word))
        case ["claim", _, "support"]:
            raise Unreadable("support-for-claim")
        case ["strengthen", word]:
            return Strengthen(_element(word))
        case ["strengthen", word, "support"]:
            return Strengthen(_element(word), support=True)
        case ["pass"]:
            return Pass()
    raise Unreadable("unreadable-move")


def write_move(move: Move) -> str:
    match move:
        case Give(cards):
            return " ".join(["give", *(card.word for card in cards)])
        case Claim(element):
            return f"claim {element.word}"
        case Strengthen(element, support):
            return f"strengthen {element.word}" + (" support" if support else "")
        case Pass():
            return "pass"


def _element(word: str) -> Element:
    if word not in BY_WORD:
        raise Unreadable("unknown-element", word=word)
    return BY_WORD[word]
