"""The lines that have been tried from a position. They live only in the page's address.

Events are numbered from 1 in the order in which they were tried, and joined by commas. Each follows
the one before it, unless it begins with another's number, as in `a>b,c>d,1*c>e`. Where several
seats may move, any but the lowest is named, as in `1!pass`.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import NamedTuple, Self
from urllib.parse import unquote

from games.contract import Note, Refused
from games.position import Event, Position, Step

MOST_EVENTS = 150
_MOST_CHARACTERS = 3000
"""Escaped, that still fits the 8 kB that proxies allow for an address."""

_WRITTEN = re.compile(r"(?:([0-9]{1,4})\*)?(?:([0-9])!)?(.*)", re.DOTALL)
_ESCAPES = str.maketrans({sign: f"%{ord(sign):X}" for sign in "%,*!"})


class TooLong(Exception):
    pass


class BadEvent(Exception):
    def __init__(self, number: int, refused: Refused | None = None) -> None:
        """Without `refused`, it follows an event that does not come before it."""
        super().__init__(number)
        self.number, self.refused = number, refused


class _Tried(NamedTuple):
    follows: int
    step: Step
    written: str


@dataclass(eq=False)
class Node:
    number: int
    position: Position
    parent: "Node | None" = None
    event: Event | None = None
    notes: tuple[Note, ...] = ()
    written: str = ""
    children: list["Node"] = field(default_factory=list)
    """The first continues the line, and the others branch from it."""

    @property
    def is_deal(self) -> bool:
        return self.event is not None and self.event.seat is None


class Tree:
    def __init__(self, start: Position) -> None:
        self.nodes = [Node(0, start)]

    @classmethod
    def read(cls, start: Position, text: str) -> Self:
        if len(text) > _MOST_CHARACTERS or text.count(",") >= MOST_EVENTS:
            raise TooLong
        tree = cls(start)
        for tried in _replayed(start, text) if text else ():
            tree._add(tried)
        return tree

    def __str__(self) -> str:
        return ",".join([node.written for node in self.nodes[1:]])

    @property
    def root(self) -> Node:
        return self.nodes[0]

    @property
    def too_long(self) -> bool:
        return len(self.nodes) - 1 > MOST_EVENTS or len(str(self)) > _MOST_CHARACTERS

    def play(self, node: Node, event: Event) -> Node:
        """Or raise `Refused`. A deal that falls due is drawn, and waits as the next step."""
        step = node.position.apply(event)
        known = [child for child in node.children if child.event == step.event]
        reached = known[0] if known else self._grow(node, step)
        if reached.position.needs_deal and not reached.children:
            self.deal(reached)
        return reached

    def deal(self, node: Node) -> Node:
        """Another deal where one is due. It is seeded, so that a reload shows the same."""
        random = Random(f"{node.position.state!r} {len(node.children)}")
        return self._grow(node, node.position.apply(node.position.draw_deal(random)))

    def line_to(self, node: Node) -> list[Node]:
        """From the start to the end of the line that was last tried through this node."""
        line = [node]
        while parent := line[0].parent:
            line.insert(0, parent)
        if not node.children:
            return line
        latest = {each: each.number for each in self.nodes}
        for each in reversed(self.nodes):
            if each.parent:
                latest[each.parent] = max(latest[each.parent], latest[each])
        while children := line[-1].children:
            line.append(max(children, key=latest.__getitem__))
        return line

    def _grow(self, node: Node, step: Step) -> Node:
        return self._add(_tried(len(self.nodes), node.number, node.position, step))

    def _add(self, tried: _Tried) -> Node:
        parent, step = self.nodes[tried.follows], tried.step
        node = Node(len(self.nodes), step.position, parent, step.event, step.notes, tried.written)
        parent.children.append(node)
        self.nodes.append(node)
        return node


@lru_cache(512)
def _replayed(start: Position, text: str) -> tuple[_Tried, ...]:
    """An address is mostly the last one with a move added, so only that move is played."""
    earlier_text, comma, last = text.rpartition(",")
    earlier = _replayed(start, earlier_text) if comma else ()
    number, parts = len(earlier) + 1, _WRITTEN.fullmatch(last.strip())
    assert parts is not None
    follows = int(parts[1]) if parts[1] else number - 1
    if follows >= number:
        raise BadEvent(number)
    before = earlier[follows - 1].step.position if follows else start
    seat = int(parts[2]) if parts[2] else next(iter(before.to_move), None)
    try:
        step = before.apply(Event(seat, unquote(parts[3])))
    except Refused as refused:
        raise BadEvent(number, refused) from None
    return (*earlier, _tried(number, follows, before, step))


def _tried(number: int, follows: int, before: Position, step: Step) -> _Tried:
    event = step.event
    branch = "" if follows == number - 1 else f"{follows}*"
    seat = "" if event.seat in (None, *before.to_move[:1]) else f"{event.seat}!"
    return _Tried(follows, step, branch + seat + event.text.translate(_ESCAPES))
