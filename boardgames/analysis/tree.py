"""The lines that have been tried from a position. They live only in the page's address.

Events are numbered from 1 in the order in which they were tried, and joined by commas. Each follows
the one before it, unless it begins with another's number, as in `a>b,c>d,1*c>e`. Where several
seats may move, any but the lowest is named, as in `1!pass`.
"""

import re
from dataclasses import dataclass, field
from random import Random
from typing import Self
from urllib.parse import unquote

from games.contract import Note, Refused
from games.position import Event, Position

MOST_EVENTS = 150
MOST_CHARACTERS = 3000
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


@dataclass(eq=False)
class Node:
    number: int
    position: Position
    parent: "Node | None" = None
    event: Event | None = None
    notes: tuple[Note, ...] = ()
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
        if len(text) > MOST_CHARACTERS or text.count(",") >= MOST_EVENTS:
            raise TooLong
        tree = cls(start)
        for number, written in enumerate(text.split(",") if text else (), start=1):
            parts = _WRITTEN.fullmatch(written.strip())
            assert parts is not None
            follows = int(parts[1]) if parts[1] else number - 1
            if follows >= number:
                raise BadEvent(number)
            parent = tree.nodes[follows]
            seat = int(parts[2]) if parts[2] else next(iter(parent.position.to_move), None)
            try:
                tree._grow(parent, Event(seat, unquote(parts[3])), again=True)
            except Refused as refused:
                raise BadEvent(number, refused) from None
        return tree

    def __str__(self) -> str:
        return ",".join(map(_written, self.nodes[1:]))

    @property
    def root(self) -> Node:
        return self.nodes[0]

    @property
    def too_long(self) -> bool:
        return len(self.nodes) - 1 > MOST_EVENTS or len(str(self)) > MOST_CHARACTERS

    def play(self, node: Node, event: Event) -> Node:
        """Or raise `Refused`. A deal that falls due is drawn, and waits as the next step."""
        reached = self._grow(node, event)
        if reached.position.needs_deal and not reached.children:
            self.deal(reached)
        return reached

    def deal(self, node: Node) -> Node:
        """Another deal where one is due. It is seeded, so that a reload shows the same."""
        random = Random(f"{node.position.state!r} {len(node.children)}")
        return self._grow(node, node.position.draw_deal(random), again=True)

    def line_to(self, node: Node) -> list[Node]:
        """From the start to the end of the line that was last tried through this node."""
        line = [node]
        while parent := line[0].parent:
            line.insert(0, parent)
        latest = {each: each.number for each in self.nodes}
        for each in reversed(self.nodes):
            if each.parent:
                latest[each.parent] = max(latest[each.parent], latest[each])
        while children := line[-1].children:
            line.append(max(children, key=latest.__getitem__))
        return line

    def _grow(self, node: Node, event: Event, *, again: bool = False) -> Node:
        step = node.position.apply(event)
        if not again:
            for child in node.children:
                if child.event == step.event:
                    return child
        child = Node(len(self.nodes), step.position, node, step.event, step.notes)
        node.children.append(child)
        self.nodes.append(child)
        return child


def _written(node: Node) -> str:
    parent, event = node.parent, node.event
    assert parent and event  # noqa: PT018
    follows = "" if parent.number == node.number - 1 else f"{parent.number}*"
    seat = "" if event.seat in (None, *parent.position.to_move[:1]) else f"{event.seat}!"
    return follows + seat + event.text.translate(_ESCAPES)
