"""Explains a Soluna move by the symbols that survive it, and so by who moves last."""

from collections.abc import Iterator
from itertools import accumulate

from games.coaches import Case, Coach
from games.contract import Note, Value
from games.soluna.engine.coach_facts import (
    best_successors,
    can_steer,
    is_safe,
    lengths,
    moves_to_settle,
    settled,
    showing,
    stranded,
)
from games.soluna.engine.solver import mover_wins, moves_left, shape_of
from games.soluna.rules import SolunaRules
from games.soluna.stacks import after_lift, lifts
from games.soluna.state import SYMBOLS, Lift, Move, Opening, Stack, Stacks, State, View

_RULES = SolunaRules()


class SolunaCoach(Coach[State, Move, View]):
    def compare(
        self, state: State, seat: int, played: Move, better: Move
    ) -> tuple[Case[Move], Case[Move]]:
        return _case(state, seat, played), _case(state, seat, better)

    def depth(self, state: State, seat: int, played: Move) -> int:
        return 1 + moves_to_settle(shape_of(_RULES.apply_move(state, seat, played).stacks))

    def reason_for(self, view: View, move: Move) -> tuple[Note, ...]:
        state = view.state
        if isinstance(move, Lift) and mover_wins(shape_of(after_lift(state.stacks, move))):
            return _holding_out(state, move)
        return _case(state, state.turn, move).notes


def _case(state: State, seat: int, move: Move) -> Case[Move]:
    after = _RULES.apply_move(state, seat, move)
    rest = list(_best_lifts(after.stacks))
    line = ((seat, move), *(((after.turn + i) % 2, lift) for i, lift in enumerate(rest)))
    tables = [state.stacks, *accumulate(rest, after_lift, initial=after.stacks)]
    winner = line[-1][0]
    notes: list[Note | None]
    if isinstance(move, Opening):
        notes = [_throw(state.stacks, wins=winner == seat), _count(winner, tables)]
    elif not rest:
        notes = [_fate(tables, 0), _count(winner, tables)]
    elif winner == seat:
        idea = _fate(tables, 0) or _plan(winner, tables) or _later_fate(tables, 2)
        idea = idea or _answer(seat, tables, rest)
        notes = [idea, _count(winner, tables), _goal(seat, state.stacks)]
    else:
        reply = _reply(winner, after.stacks, move, rest[0])
        if settled(shape_of(after.stacks)):
            notes = [_fate(tables, 0), reply]
        elif fate := _fate(tables, 1):
            notes = [reply, fate]
        elif fate := _fate(tables, 0):
            notes = [fate, _plan(winner, tables) or reply]
        else:
            notes = [reply, _plan(winner, tables) or _later_fate(tables, 3)]
        notes.append(_count(winner, tables))
    return Case(tuple(filter(None, notes)), line, "proof")


def _best_lifts(stacks: Stacks) -> Iterator[Lift]:
    """The quickest win against the longest defence."""
    while outcomes := {lift: shape_of(after_lift(stacks, lift)) for lift in lifts(stacks)}:
        shape = shape_of(stacks)
        best, sign = best_successors(shape), 1 if mover_wins(shape) else -1
        ranks = {
            lift: (sign * moves_to_settle(after), len(after))
            for lift, after in outcomes.items()
            if after in best
        }
        lift = min(ranks, key=ranks.__getitem__)
        yield lift
        stacks = after_lift(stacks, lift)


def _fate(tables: list[Stacks], step: int) -> Note | None:
    """The symbol that a move of the line covers for good, or puts out of reach."""
    before, after = tables[step : step + 2]
    if gone := showing(before) - showing(after):
        return Note("covered", None, {"step": step, "symbol": gone.pop()})
    saved = [each for each in SYMBOLS if is_safe(after, each) and not is_safe(before, each)]
    for symbol in saved:
        if stack := stranded(after, symbol):
            return Note("stranded", None, {"step": step, "stack": _as_seen(stack)})
    return Note("safe", None, {"step": step, "symbol": saved[0]}) if saved else None


def _later_fate(tables: list[Stacks], first: int) -> Note | None:
    """From every other move, so the winner's. Not from the last, which strands every stack."""
    steps = range(first, len(tables) - 2, 2)
    return next(filter(None, (_fate(tables, step) for step in steps)), None)


def _plan(winner: int, tables: list[Stacks]) -> Note | None:
    """What the winner can force, of the ending that the line reaches."""
    stacks, survivors = tables[1], showing(tables[-1])
    # The symbols with the fewest stacks are the ones that are fought over.
    tops = [stack[-1] for stack in stacks if stack]
    kept = covered = ""
    for symbol in sorted(set(tops), key=lambda symbol: (tops.count(symbol), symbol)):
        if symbol not in survivors:
            covered += symbol * can_steer(stacks, kept, covered + symbol)
        elif len(survivors) > 1 and not is_safe(stacks, symbol):
            kept += symbol * can_steer(stacks, kept + symbol, covered)
    if not kept and not covered:
        return None
    code = "keep-and-cover" if kept and covered else "keep" if kept else "cover"
    return Note(code, winner, {"kept": kept, "covered": covered})


def _named(stacks: Stacks, lift: Lift) -> dict[str, Value]:
    return {"lifted": _as_seen(stacks[lift.source]), "below": _as_seen(stacks[lift.target])}


def _as_seen(stack: Stack) -> Stack:
    """Only its top and its height count, and a position that was set up has no more."""
    return stack[-1] * len(stack)


def _reply(seat: int, stacks: Stacks, played: Lift, reply: Lift) -> Note:
    lifted, below = stacks[reply.source], stacks[reply.target]
    if played.target in (reply.source, reply.target) and lifted[-1] != below[-1]:
        return Note("matched", seat, {**_named(stacks, reply), "height": len(lifted)})
    return Note("allowed", seat, _named(stacks, reply))


def _answer(seat: int, tables: list[Stacks], rest: list[Lift]) -> Note:
    return Note("answer", seat, _named(tables[2], rest[1]))


def _count(winner: int, tables: list[Stacks]) -> Note:
    shape = shape_of(tables[1])
    if not moves_left(shape):
        return Note("last-move", winner)
    code = "fixed-count" if len(lengths(shape)) == 1 else "best-count"
    return Note(code, winner, {"moves": moves_left(shape), "symbols": len(showing(tables[-1]))})


def _goal(seat: int, stacks: Stacks) -> Note:
    fewer = 1 + sum(map(bool, stacks)) % 2
    return Note("goal", seat, {"fewer": fewer, "more": fewer + 2})


def _throw(stacks: Stacks, *, wins: bool) -> Note:
    if wins:
        return Note("winning-throws")
    counts = sorted((stacks.count(symbol) for symbol in SYMBOLS), reverse=True)
    code = "opener-wins" if mover_wins(shape_of(stacks)) else "opener-loses"
    return Note(code, None, {"counts": "-".join(map(str, counts))})


def _holding_out(state: State, move: Lift) -> tuple[Note, ...]:
    after, rival = after_lift(state.stacks, move), 1 - state.turn
    replies = [mover_wins(shape_of(after_lift(after, reply))) for reply in lifts(after)]
    lost = () if mover_wins(shape_of(state.stacks)) else (Note("lost"),)
    if not any(replies):
        return (*lost, _goal(state.turn, state.stacks))
    traps = Note("traps", rival, {"count": sum(replies), "replies": len(replies)})
    return (*lost, traps, _goal(state.turn, state.stacks))
