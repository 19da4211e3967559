"""Throws (`SSSMMMTTTCCC`) and moves (`a>d`, `start`, `defer`) as text."""

import re

from games.contract import Unreadable
from games.soluna.state import PLACES, SYMBOLS, Lift, Move, Opening, Stacks

THROW = re.compile(f"[{SYMBOLS}]{{{len(PLACES)}}}", re.IGNORECASE | re.ASCII)
LIFT = re.compile(f"([{PLACES}])>([{PLACES}])")


def read_deal(text: str) -> Stacks:
    letters = "".join(text.split())
    if not THROW.fullmatch(letters):
        raise Unreadable("unreadable-throw")
    return tuple(letters.upper())


def write_deal(deal: Stacks) -> str:
    return "".join(deal)


def read_move(text: str) -> Move:
    typed = "".join(text.split()).lower()
    if lift := LIFT.fullmatch(typed):
        return Lift(PLACES.index(lift[1]), PLACES.index(lift[2]))
    try:
        return Opening(typed)
    except ValueError:
        raise Unreadable("unreadable-move") from None


def write_move(move: Move) -> str:
    if isinstance(move, Opening):
        return move.value
    return f"{PLACES[move.source]}>{PLACES[move.target]}"
