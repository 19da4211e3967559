"""What an address asks the analysis board to show."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from random import Random
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from boardgames.analysis.tree import MOST_EVENTS, BadEvent, Node, TooLong, Tree
from boardgames.boards.links import pasted_query
from boardgames.web.refusals import Refusal
from games.analysing import Inquiry
from games.contract import Illegal, Refused
from games.position import Event, Position
from games.position_text import read_position, write_position
from games.registry import Game


class BadAddress(Refusal):
    status = HTTPStatus.BAD_REQUEST


@dataclass
class Study:
    game: Game
    tree: Tree
    node: Node
    seat: int | None
    """Whose move it is. None at the end of a round."""
    marked: bool
    remark: str = ""

    @property
    def position(self) -> Position:
        return self.node.position

    @property
    def inquiry(self) -> Inquiry | None:
        """None where no marks are to be shown."""
        if self.seat is None or not self.marked or self.game.mind is None:
            return None
        return Inquiry.of(self.position, self.seat)

    def written(self, node: Node | None = None) -> str:
        return write_position(self.game, (node or self.node).position)

    @cached_property
    def fields(self) -> dict[str, str]:
        """Those that every step keeps."""
        fields = {"position": self.written(self.tree.root), "moves": str(self.tree)}
        fields["marks"] = "" if self.marked else "off"
        return {name: value for name, value in fields.items() if value}

    def place(self) -> dict[str, str]:
        place = {"at": str(self.node.number)} if self.tree.root.children else {}
        if self.seat not in (None, *self.position.to_move[:1]):
            place["seat"] = str(self.seat)
        return place

    @cached_property
    def query(self) -> str:
        return urlencode(self.fields | self.place(), safe=",*!/:")


def read(game: Game, query: Mapping[str, str]) -> Study:
    """Or raise `BadAddress`."""
    query = pasted_query(query.get("position", "")) or query
    tree = _read_tree(game, _read_start(game, query), query.get("moves", ""))
    last = len(tree.nodes) - 1
    at = _number(query, "at")
    if at is not None and at > last:
        raise BadAddress(
            _("These lines have steps 0 to %(last)s.") % {"last": last}, code="no_such_step"
        )
    node, seat = tree.nodes[last if at is None else at], _number(query, "seat")
    with _explained(game):
        if seat is not None and seat not in node.position.to_move:
            raise Illegal("not-your-turn", seat=seat)
        if move := query.get("move"):
            mover = next(iter(node.position.to_move), 0) if seat is None else seat
            node, seat = tree.play(node, Event(mover, move)), None
        elif query.get("deal"):
            node, seat = _dealt(tree, node), None
    remark = ""
    if tree.too_long:
        tree = Tree((node.children[-1] if node.position.needs_deal else node).position)
        node = tree.root
        remark = _("The lines had grown too long, so they start afresh from this position.")
    if seat is None:
        seat = next(iter(node.position.to_move), None)
    return Study(game, tree, node, seat, query.get("marks", "").lower() != "off", remark)


def _read_start(game: Game, query: Mapping[str, str]) -> Position:
    with _explained(game):
        if text := query.get("position"):
            start, random = read_position(game, text), Random(text)
        else:
            seats = _number(query, "seats")
            seats = game.rules.seat_counts[0] if seats is None else seats
            start, random = Position.start(game.rules, seats, 0, {}), Random()
        if not start.needs_deal:
            return start
        # Read back, so that this page and the next agree on all that the notation leaves out.
        dealt = start.apply(start.draw_deal(random)).position
        return read_position(game, write_position(game, dealt))


def _read_tree(game: Game, start: Position, text: str) -> Tree:
    try:
        return Tree.read(start, text)
    except TooLong:
        message = _("A link can hold at most %(most)s moves and deals.") % {"most": MOST_EVENTS}
    except BadEvent as bad:
        reason = game.explain(bad.refused) if bad.refused else _("It follows no earlier step.")
        message = _("Step %(number)s of this link cannot be played. %(reason)s")
        message %= {"number": bad.number, "reason": reason}
    raise BadAddress(message, code="bad_line")


def _dealt(tree: Tree, node: Node) -> Node:
    """The deal that is due, or another in place of the one just made."""
    if node.is_deal and node.parent:
        node = node.parent
    if not node.position.needs_deal:
        raise Illegal("match-over" if node.position.over else "no-deal-due")
    return tree.deal(node)


def _number(query: Mapping[str, str], name: str) -> int | None:
    text = query.get(name, "")
    if not text:
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 5):
        raise BadAddress(
            _("“%(name)s” must be a small whole number.") % {"name": name}, code="bad_number"
        )
    return int(text)


@contextmanager
def _explained(game: Game) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        raise BadAddress(game.explain(refused), code=refused.code) from None
