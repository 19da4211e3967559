"""Explains a Tea Time move by the takes in which its line differs most from the other's."""

from dataclasses import replace

from games.coaches import Basis, Case, Coach
from games.contract import Note, Value
from games.teatime.cards import CHARACTERS, score
from games.teatime.engine.coach_lines import RULES, Playout, is_last_round, play_out
from games.teatime.engine.coach_swings import NOTABLE, is_forced, swing_notes, telling
from games.teatime.engine.puzzles import solvable
from games.teatime.grid import Line
from games.teatime.state import State, View

_TRIES = 4
"""At a table of three or four, how many pairs of lines are tried for one that shows the loss."""
_CLEAR = 2
"""By how many points one take must beat another for a sentence to compare them."""
_MOST_FACTS = 2
_GROWING = range(1, 5)
"""The sizes of a set that scores more with one more card."""


class TeaTimeCoach(Coach[State, Line, View]):
    def compare(
        self, state: State, seat: int, played: Line, better: Line
    ) -> tuple[Case[Line], Case[Line]]:
        for seed in range(1 if state.seats == 2 else _TRIES):
            worse, best = play_out(state, played, seed), play_out(state, better, seed)
            if best.lead > worse.lead:
                break
        blame, praise = _blame(worse, best), _praise(best, worse)
        # Before the last round, a better holding can score less for now.
        if solvable(state) or _margin(best) - _margin(worse) >= _CLEAR:
            blame.append(_result(worse))
            praise.append(_result(best))
        return _case(worse, blame), _case(best, praise)

    def depth(self, state: State, seat: int, played: Line) -> int:
        playout = play_out(state, played)
        worst = telling(playout, None, good=False)
        return 1 + worst[0].step if worst else len(playout.moves)

    def reason_for(self, view: View, move: Line) -> tuple[Note, ...]:
        playout = play_out(view.table, move)
        notes = _praise(playout, None)
        return (*notes, _result(playout)) if solvable(view.table) or not notes else tuple(notes)


def _case(playout: Playout, notes: list[Note]) -> Case[Line]:
    line = zip((state.mover for state in playout.states), playout.moves, strict=False)
    basis: Basis = "proof" if solvable(playout.states[0]) else "estimate"
    return Case(tuple(notes or [_result(playout)]), tuple(line), basis)


def _blame(playout: Playout, foil: Playout) -> list[Note]:
    missed = [*filter(None, [_missed(playout, foil)])]
    swings = telling(playout, foil, good=False) or telling(playout, None, good=False)[:1]
    return [*missed, *swing_notes(playout, swings[: _MOST_FACTS - len(missed)])]


def _praise(playout: Playout, foil: Playout | None) -> list[Note]:
    """What the move itself does comes first, and what follows it fills the room that is left."""
    swings = telling(playout, foil, good=True) or telling(playout, None, good=True)
    own = [swing for swing in swings if swing.step == 0]
    spoilt = [*filter(None, [_denial(playout) or _snatched(playout, foil)])]
    notes = [*swing_notes(playout, own[: _MOST_FACTS - len(spoilt)]), *spoilt]
    later = [swing for swing in swings if swing.step]
    if foil is None:
        # A hint shows no line, so it looks ahead only to a last card, or for want of anything else.
        later = [swing for swing in later if is_forced(playout, swing)][:1] or later[: not notes]
    notes += swing_notes(playout, later[: _MOST_FACTS - len(notes)])
    return notes or [*filter(None, [_avoided(playout) or _unbeaten(playout)])]


def _snatched(playout: Playout, foil: Playout | None) -> Note | None:
    """A card of the move that would have added to a rival's set."""
    state, take = playout.states[0], playout.states[1].last
    assert take is not None
    wanted = [
        (abs(count), seat, card)
        for seat, held in enumerate(state.collections)
        for character, count in zip(CHARACTERS, held, strict=True)
        if seat != state.mover
        and abs(count) in _GROWING
        and (card := character if count > 0 else character.lower()) in take.cards
        and (not foil or foil.gain(seat, character) - playout.gain(seat, character) >= NOTABLE)
    ]
    if not wanted:
        return None
    count, seat, card = max(wanted)
    return Note("snatches", seat, {"cards": card, "count": count})


def _avoided(playout: Playout) -> Note | None:
    """A card on the grid that would collide with the mover's, and that the line leaves alone."""
    state = playout.states[0]
    counts = zip(state.collections[state.mover], CHARACTERS, strict=True)
    taken = "".join(each.last.cards for each in playout.states[1 :: state.seats] if each.last)
    for count, character in sorted(counts, key=lambda each: -abs(each[0])):
        card = character.lower() if count > 0 else character
        if abs(count) > 1 and card in state.grid and card not in taken:
            return Note("avoids", state.mover, {"cards": card, "count": abs(count)})
    return None


def _unbeaten(playout: Playout) -> Note | None:
    state = playout.states[0]
    most = max(_gain(state, move) for move in RULES.legal_moves(state, state.mover))
    if _gain(state, playout.moves[0]) < most:
        return None
    return Note("cheapest" if most < 0 else "richest", state.mover, {"gain": abs(most)})


def _missed(worse: Playout, best: Playout) -> Note | None:
    """Where the played take does no harm, but brings clearly less than the better one."""
    state = worse.states[0]
    got, offered = (_gain(state, each.moves[0]) for each in (worse, best))
    if got >= 0 and offered - got >= _CLEAR:
        return Note("missed", state.mover, {"got": got, "offered": offered})
    return None


def _denial(playout: Playout) -> Note | None:
    """The next player's best take, if the move spoils it and leaves them clearly less."""
    state, after = playout.states[:2]
    if after.cleared:
        return None
    passed = replace(state, mover=after.mover, turns=after.turns)
    wanted = max(RULES.legal_moves(passed, passed.mover), key=lambda line: _gain(passed, line))
    gain = _gain(passed, wanted)
    left = max(_gain(after, line) for line in RULES.legal_moves(after, after.mover))
    if gain - max(left, 0) < _CLEAR:
        return None
    cards = "".join(state.grid[cell] for cell in state.layout.lines[wanted])
    params: dict[str, Value] = {"line": RULES.write_move(wanted), "cards": cards, "gain": gain}
    return Note("denies", after.mover, params)


def _result(playout: Playout) -> Note:
    start, end = playout.states[0], playout.states[-1]
    if solvable(start):
        low, high = sorted(end.scores)
        code = "wins" if high > low else "wins-tie"
        return Note(code, end.winners[0], {"high": high, "low": low})
    margin = _margin(playout)
    code = "ahead" if margin > 0 else "behind" if margin else "level"
    return Note(code, start.mover, {"margin": abs(margin), "last": int(end.over)})


def _margin(playout: Playout) -> int:
    scores = _scores(playout.states[-1])
    return scores.pop(playout.states[0].mover) - max(scores)


def _gain(state: State, move: Line) -> int:
    seat = state.mover
    return _scores(RULES.apply_move(state, seat, move))[seat] - _scores(state)[seat]


def _scores(state: State) -> list[int]:
    """Before the last round Alice counts for nothing, as the next deal takes her back."""
    holder = state.alice if is_last_round(state) else None
    return [score(held, seat == holder) for seat, held in enumerate(state.collections)]
