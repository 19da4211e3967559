"""A Monte Carlo tree search to the end of the round, for any number of players.

Each seat plays for its own chance of winning. A position tries its lines in the order of what
they add to the mover's forecast, and admits more of them as its visits grow.
"""

from math import sqrt
from random import Random

from games.teatime.cards import ALICE, EMPTY
from games.teatime.engine.forecast import Forecast, face_value
from games.teatime.engine.packing import STEPS, Worth, pack
from games.teatime.grid import LONGEST_LINE, Line
from games.teatime.state import State

EXPLORATION = 0.25

Take = tuple[int, int]
"""A line's cells as a mask, and what its cards add to a packed holding."""


class Node:
    __slots__ = ("chances", "children", "held", "lines", "mover", "ranked", "tempting", "turns",
                 "visits", "wins")  # fmt: skip

    def __init__(self, lines: list[Take], held: tuple[int, ...], mover: int, turns: int) -> None:
        self.lines, self.held, self.mover, self.turns = lines, held, mover, turns
        self.ranked: list[Take] = []
        self.tempting: list[Take] = []
        """The lines that score most at once."""
        self.children: dict[Take, Node] = {}
        self.chances: list[float] = []
        """Each seat's, where the round is over."""
        self.visits = 0
        self.wins = 0.0
        """Summed over the visits, for the seat that moved here."""

    @property
    def chance(self) -> float:
        return self.wins / self.visits

    def legal(self) -> list[Take]:
        if self.turns + 1 >= LONGEST_LINE:
            return self.lines
        return [take for take in self.lines if take[0].bit_count() <= self.turns + 1]


class Tree:
    def __init__(
        self, state: State, forecast: Forecast, random: Random, temptation: float = 0
    ) -> None:
        """`temptation` is how often an opponent is expected to take the most points at once."""
        self._state, self._random, self._temptation = state, random, temptation
        self._forecast = forecast
        self._worth, self._score = Worth(self._forecast), Worth(face_value())
        self._takes = lines_on(state, state.grid)
        held = tuple(pack(state, seat) for seat in range(state.seats))
        self._root = Node(list(self._takes.values()), held, state.mover, state.turns)

    def search(self, nodes: int) -> Line:
        """The most promising move, after visiting about that many positions."""
        root = self._root
        while nodes > 0:
            nodes -= self._visit(self._select(root))
        take = max(root.children, key=lambda take: root.children[take].wins)
        return next(line for line in self._takes if self._takes[line] == take)

    def chance_after(self, move: Line, visits: int) -> float:
        """The mover's chance after a move, from at least that many visits."""
        take = self._takes[move]
        child = self._child(self._root, take)
        while child.visits < visits:
            self._visit(take)
        return child.chance

    def _visit(self, take: Take) -> int:
        """Plays from one of the root's moves to the round's end, and counts the positions."""
        node = self._root
        node.visits += 1
        me, temptation, roll = node.mover, self._temptation, self._random.random
        path = []
        while True:
            seat = node.mover
            node = node.children.get(take) or self._child(node, take)
            path.append((seat, node))
            if not node.lines:
                break
            if node.mover != me and roll() < temptation:
                take = self._tempted(node)
            else:
                take = self._select(node)
        chances = node.chances
        for seat, node in path:
            node.visits += 1
            node.wins += chances[seat]
        return len(path)

    def _select(self, node: Node) -> Take:
        if not node.ranked:
            held, worth = node.held[node.mover], self._worth
            node.ranked = sorted(node.legal(), key=lambda take: -worth[held + take[1]])
        if not node.visits:
            return node.ranked[0]
        reach = sqrt(node.visits)
        bonus = EXPLORATION * sqrt(reach)
        best, highest = node.ranked[0], -1.0
        for take in node.ranked[: 1 + int(reach)]:
            child = node.children.get(take)
            if child is None:
                return take
            promise = child.wins / child.visits + bonus / sqrt(child.visits)
            if promise > highest:
                best, highest = take, promise
        return best

    def _tempted(self, node: Node) -> Take:
        if not node.tempting:
            held, score, legal = node.held[node.mover], self._score, node.legal()
            scores = [score[held + step] for _, step in legal]
            most = max(scores)
            node.tempting = [take for take, got in zip(legal, scores, strict=True) if got == most]
        return node.tempting[int(self._random.random() * len(node.tempting))]

    def _child(self, node: Node, take: Take) -> Node:
        if take in node.children:
            return node.children[take]
        mask, step = take
        if node.turns:
            lines = [line for line in node.lines if not line[0] & mask]
        else:
            grid, cell = self._state.grid, mask.bit_length() - 1
            lines = list(lines_on(self._state, grid[:cell] + ALICE + grid[cell + 1 :]).values())
        held = list(node.held)
        held[node.mover] += step
        child = Node(lines, tuple(held), (node.mover + 1) % len(held), node.turns + 1)
        if not lines:
            child.chances = self._forecast.chances([self._worth[each] for each in held])
        node.children[take] = child
        return child


def lines_on(state: State, grid: str) -> dict[Line, Take]:
    """Every line of cards on a grid, however many this turn may take."""
    takes = {}
    for line, cells in state.layout.lines.items():
        mask = step = 0
        for cell in cells:
            if grid[cell] == EMPTY:
                break
            mask |= 1 << cell
            step += STEPS[grid[cell]]
        else:
            takes[line] = mask, step
    return takes
