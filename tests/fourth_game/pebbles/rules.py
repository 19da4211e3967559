"""Take one to three pebbles from a heap; the last one wins. It has no deal at all."""

from dataclasses import dataclass, replace

from games.contract import Illegal, Note, Option, Rules, Unreadable

MOST = 3


@dataclass(frozen=True)
class State:
    heap: int
    turn: int
    taken: tuple[int, ...]


@dataclass(frozen=True)
class View:
    heap: int


class PebblesRules(Rules):
    slug = "pebbles"
    seat_counts = (2, 3)
    options = (Option("heap", (7, 11), 7),)
    state_type = State

    def setup(self, seats, first, options):
        return State(options["heap"], first, (0,) * seats)

    def needs_deal(self, state):
        return False

    def _no_deal(self, *arguments):
        raise AssertionError("The site asked for a deal that was not due.")

    draw_deal = apply_deal = deal_notes = read_deal = write_deal = _no_deal

    def to_move(self, state):
        return (state.turn,) if state.heap else ()

    def legal_moves(self, state, seat):
        return range(1, min(MOST, state.heap) + 1)

    def apply_move(self, state, seat, move):
        if move not in self.legal_moves(state, seat):
            raise Illegal("too-many")
        taken = tuple(held + move * (owner == seat) for owner, held in enumerate(state.taken))
        after = replace(state, heap=state.heap - move, taken=taken)
        return replace(after, turn=(seat + 1) % len(taken)) if after.heap else after

    def scores(self, state):
        return state.taken

    def winners(self, state):
        return () if state.heap else (state.turn,)

    def view(self, state, viewer, *, reveal=False):
        return View(state.heap)

    def move_notes(self, before, seat, move, after):
        return (Note("took", seat, {"count": move}),)

    def read_move(self, text):
        if text.strip() not in tuple("123456789"):
            raise Unreadable("not-a-number")
        return int(text)

    def write_move(self, move):
        return str(move)
