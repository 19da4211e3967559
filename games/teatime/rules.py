"""The rules of Tea Time."""

from collections import Counter
from dataclasses import replace
from random import Random

from games.contract import Illegal, Note, Options, Rules
from games.teatime import notation
from games.teatime.cards import ALICE, CHARACTERS, EMPTY, NO_CARDS, collect
from games.teatime.grid import LAYOUTS, Line, lies_mirrored
from games.teatime.notation import Deal
from games.teatime.state import RoundEnd, State, Take, View


class TeaTime(Rules[State, Deal, Line, View]):
    slug = "teatime"
    seat_counts = tuple(LAYOUTS)
    state_type = State

    def setup(self, seats: int, first: int, options: Options) -> State:
        layout = LAYOUTS[seats]
        return State(
            grid=EMPTY * len(layout.cells),
            collections=(NO_CARDS,) * seats,
            to_come=(layout.copies,) * len(CHARACTERS),
            mover=first,
        )

    def needs_deal(self, state: State) -> bool:
        return state.cleared and not state.over

    def draw_deal(self, state: State, random: Random) -> Deal:
        cells, columns = state.layout.cells, state.layout.columns
        drawn = random.sample(CHARACTERS, len(cells), counts=state.to_come)
        grid = "".join(
            card.lower() if lies_mirrored(cell) else card
            for cell, card in zip(cells, drawn, strict=True)
        )
        return tuple(grid[start : start + columns] for start in range(0, len(grid), columns))

    def apply_deal(self, state: State, deal: Deal) -> State:
        _check_deal(state, deal)
        grid = "".join(deal)
        dealt = replace(
            state,
            grid=grid,
            to_come=tuple(
                left - grid.upper().count(character)
                for character, left in zip(CHARACTERS, state.to_come, strict=True)
            ),
            round=state.round + 1,
            turns=0,
            alice=None,
            last=None,
        )
        return replace(dealt, dealt_scores=dealt.scores)

    def to_move(self, state: State) -> tuple[int, ...]:
        return () if state.cleared else (state.mover,)

    def legal_moves(self, state: State, seat: int) -> list[Line]:
        most = state.most_cards
        filled = {index for index, card in enumerate(state.grid) if card != EMPTY}
        return [
            line
            for line, cells in state.layout.lines.items()
            if len(cells) <= most and filled.issuperset(cells)
        ]

    def apply_move(self, state: State, seat: int, move: Line) -> State:
        cells = _checked_cells(state, move)
        cards = "".join(state.grid[index] for index in cells)
        held, collided = collect(state.collections[seat], cards)
        left_behind = ALICE if state.turns == 0 else EMPTY
        take = Take(seat, cells, cards, collided)
        after = replace(
            state,
            grid="".join(left_behind if i in cells else card for i, card in enumerate(state.grid)),
            collections=(*state.collections[:seat], held, *state.collections[seat + 1 :]),
            mover=(seat + 1) % state.seats,
            turns=state.turns + 1,
            alice=seat if ALICE in cards else state.alice,
            last=take,
        )
        return _end_round(after, take) if after.cleared else after

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def winners(self, state: State) -> tuple[int, ...]:
        return state.winners

    def view(self, state: State, viewer: int | None, *, reveal: bool = False) -> View:
        return View(state, viewer, finished=reveal or state.over)

    def deal_notes(self, after: State) -> tuple[Note, ...]:
        return (Note("deal", after.mover, {"round": after.round, "rounds": after.layout.rounds}),)

    def move_notes(self, before: State, seat: int, move: Line, after: State) -> tuple[Note, ...]:
        take = after.last
        assert take is not None
        code = "open" if before.turns == 0 else "take"
        notes = [Note(code, seat, {"line": self.write_move(move), "cards": take.cards})]
        notes += [
            Note("collide", seat, {"character": character, "pairs": pairs})
            for character, pairs in Counter(take.collided).items()
        ]
        if after.cleared:
            notes.append(Note("round-end", after.alice, {"round": after.round}))
        return tuple(notes)

    def read_deal(self, text: str) -> Deal:
        return notation.read_deal(text)

    def write_deal(self, deal: Deal) -> str:
        return notation.write_deal(deal)

    def read_move(self, text: str) -> Line:
        return notation.read_move(text)

    def write_move(self, move: Line) -> str:
        return notation.write_move(move)


def _check_deal(state: State, deal: Deal) -> None:
    layout = state.layout
    if len(deal) != layout.rows or any(len(row) != layout.columns for row in deal):
        raise Illegal("deal-shape", rows=layout.rows, columns=layout.columns)
    grid = "".join(deal)
    for cell, card in zip(layout.cells, grid, strict=True):
        if card.islower() != lies_mirrored(cell):
            raise Illegal("deal-sides", cell=cell.name)
    for character, left in zip(CHARACTERS, state.to_come, strict=True):
        if (count := grid.upper().count(character)) > left:
            raise Illegal("deal-count", character=character, count=count, left=left)


def _checked_cells(state: State, line: Line) -> tuple[int, ...]:
    """The cells that the line covers, if the rules let it be taken now."""
    layout = state.layout
    for end in line:
        if end not in layout.cells:
            raise Illegal("off-grid", cell=end.name, last=layout.cells[-1].name)
    if not line.is_straight:
        raise Illegal("not-a-line", start=line.start.name, end=line.end.name)
    cells = layout.lines.get(line)
    if cells is None or len(cells) > state.most_cards:
        raise Illegal({1: "first-turn", 2: "second-turn"}.get(state.most_cards, "too-many"))
    for index in cells:
        if state.grid[index] == EMPTY:
            code = "empty-cell" if layout.cells[index] in line else "gap"
            raise Illegal(code, cell=layout.cells[index].name)
    return cells


def _end_round(state: State, last: Take) -> State:
    assert state.alice is not None, "Alice was on the grid, so somebody took her"
    scores = state.scores
    gains = tuple(now - then for now, then in zip(scores, state.dealt_scores, strict=True))
    ended = RoundEnd(state.round, state.alice, scores, gains, last)
    return replace(state, mover=state.alice, previous=ended)
