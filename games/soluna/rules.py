"""Soluna: stack by height or by symbol, and make the last move."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from games.contract import Illegal, Note, Option, Options, Rules
from games.soluna import notation
from games.soluna.stacks import after_lift, check_throw, lifts, throw
from games.soluna.state import PLACES, LastLift, Lift, Move, Opening, RoundEnd, Stacks, State, View


class SolunaRules(Rules[State, Stacks, Move, View]):
    slug = "soluna"
    seat_counts = (2,)
    options = (
        Option("rounds_to_win", (1, 2, 3, 4), default=4),
        Option(
            "next_round",
            ("loser-starts", "loser-chooses"),
            default="loser-starts",
            also_rated=("loser-chooses",),
        ),
    )
    state_type = State

    read_deal = staticmethod(notation.read_deal)
    write_deal = staticmethod(notation.write_deal)
    read_move = staticmethod(notation.read_move)
    write_move = staticmethod(notation.write_move)

    def setup(self, seats: int, first: int, options: Options) -> State:
        return State(
            rounds_to_win=int(options["rounds_to_win"]),
            loser_chooses=options["next_round"] == "loser-chooses",
            turn=first,
        )

    def needs_deal(self, state: State) -> bool:
        return state.round_over and not state.over

    def draw_deal(self, state: State, random: Random) -> Stacks:
        return throw(random)

    def apply_deal(self, state: State, deal: Stacks) -> State:
        check_throw(deal)
        # The turn stays where it is: with the player who could not move, and so lost.
        return replace(
            state,
            round=state.round + 1,
            stacks=deal,
            choosing=state.loser_chooses and state.round > 0,
            moved=(False, False),
            last=None,
        )

    def to_move(self, state: State) -> tuple[int, ...]:
        return () if state.round_over else (state.turn,)

    def legal_moves(self, state: State, seat: int) -> Sequence[Move]:
        return list(Opening) if state.choosing else list(lifts(state.stacks))

    def apply_move(self, state: State, seat: int, move: Move) -> State:
        moved = tuple(has or other == seat for other, has in enumerate(state.moved))
        state = replace(state, moved=moved)
        return _open(state, move) if isinstance(move, Opening) else _lift(state, move)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def winners(self, state: State) -> tuple[int, ...]:
        return (1 - state.turn,) if state.over else ()

    def view(self, state: State, viewer: int | None, *, reveal: bool = False) -> View:
        return View(state, viewer)

    def deal_notes(self, after: State) -> tuple[Note, ...]:
        code = "thrown-to-choose" if after.choosing else "thrown"
        return (Note(code, after.turn, {"round": after.round}),)

    def move_notes(self, before: State, seat: int, move: Move, after: State) -> tuple[Note, ...]:
        if isinstance(move, Opening):
            return (Note(move.value, seat),)
        lifted = Note(
            "lifted",
            seat,
            {
                "lifted": before.stacks[move.source],
                "below": before.stacks[move.target],
                "source": PLACES[move.source],
                "target": PLACES[move.target],
            },
        )
        if after.round_over:
            return lifted, Note("round-won", seat, {"round": after.round})
        return (lifted,)


def _open(state: State, opening: Opening) -> State:
    if not state.choosing:
        raise Illegal("nothing-to-choose")
    opener = state.turn if opening is Opening.START else 1 - state.turn
    return replace(state, choosing=False, turn=opener)


def _lift(state: State, lift: Lift) -> State:
    if state.choosing:
        raise Illegal("choose-first")
    stacks = after_lift(state.stacks, lift)
    turn = 1 - state.turn
    last = LastLift(lift.source, lift.target, height=len(state.stacks[lift.source]))
    ended = state.ended
    if not any(lifts(stacks)):
        ended += (RoundEnd(state.round, loser=turn, stacks=stacks, last=last),)
    return replace(state, stacks=stacks, turn=turn, last=last, ended=ended)
