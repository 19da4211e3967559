"""Picks the takes of a line that are worth a sentence, and makes a note of each."""

from games.contract import Note, Value
from games.teatime.cards import ALICE, CHARACTERS
from games.teatime.engine.coach_lines import RULES, Playout, Swing, is_last_round

_NEARNESS = 0.75
"""A take counts for this much less with each move that it lies ahead."""
NOTABLE = 0.6
"""In points. A take that changes less is not worth a sentence."""
_TRAILING = 0.5
"""What a rival's take counts for, if another rival ends ahead of them."""


def telling(playout: Playout, foil: Playout | None, *, good: bool) -> list[Swing]:
    """The swings that help the mover, or that hurt, beyond the foil's. The weightiest first."""
    state, scores = playout.states[0], playout.states[-1].scores
    best_rival = max(total for seat, total in enumerate(scores) if seat != state.mover)
    weights: dict[Swing, float] = {}
    for swing in playout.swings:
        if swing.card == ALICE and not is_last_round(state):
            continue
        sign = 1 if (swing.seat == state.mover) == good else -1
        weight = sign * swing.worth
        if foil:
            holding = swing.seat, swing.card
            weight = min(weight, sign * (playout.gain(*holding) - foil.gain(*holding)))
        if weight >= NOTABLE and _effect(swing):
            trails = swing.seat != state.mover and scores[swing.seat] < best_rival
            weights[swing] = weight * _NEARNESS**swing.step * (_TRAILING if trails else 1)
    return sorted(weights, key=weights.__getitem__, reverse=True)


def swing_notes(playout: Playout, swings: list[Swing]) -> list[Note]:
    """In the order of the line."""
    notes: list[Note] = []
    for swing in sorted(swings, key=lambda swing: swing.step):
        before, after = playout.states[swing.step : swing.step + 2]
        assert after.last is not None
        params: dict[str, Value] = {
            "step": swing.step,
            "line": RULES.write_move(playout.moves[swing.step]),
            "cards": after.last.cards,
            "character": swing.card,
            "had": abs(swing.before),
            "has": abs(swing.after),
            "when": _when(playout, swing, notes),
        }
        if (effect := _effect(swing)) == "starts":
            params["to_come"] = before.to_come[CHARACTERS.index(swing.card)]
        notes.append(Note(str(effect), swing.seat, params))
    return notes


def is_forced(playout: Playout, swing: Swing) -> bool:
    state = playout.states[swing.step]
    return swing.worth < 0 and len(RULES.legal_moves(state, state.mover)) == 1


def _when(playout: Playout, swing: Swing, earlier: list[Note]) -> str:
    if earlier and earlier[-1].params["step"] == swing.step:
        return "again"
    if is_forced(playout, swing):
        return "forced"
    if swing.step == 0:
        return "now"
    if swing.worth < 0:
        return "cornered"
    return "next" if swing.step == 1 else "later"


def _effect(swing: Swing) -> str | None:
    """None where the points that a sentence would give point the other way than its worth."""
    had, has = abs(swing.before), abs(swing.after)
    if swing.card == ALICE:
        return "alice"
    if swing.points * swing.worth <= 0:
        return "starts" if not had and swing.worth > 0 else None
    if swing.before * swing.after < 0:
        return "flips"
    if not had:
        return "first"
    return "grows" if has > had else "collides" if has else "clears"
