"""Checks each of the coach's facts through the rules, without the engine."""

from dataclasses import replace
from functools import cache

import pytest

from games.coaching import explain, reason_for
from games.position import Position
from games.registry import get_game
from games.teatime.cards import CHARACTERS, EMPTY
from games.teatime.state import State
from tests.games.coached import decisions, following, sides, worded

GAME = get_game("teatime")
RULES = GAME.rules


def cards_left(state):
    return len(state.grid) - state.grid.count(EMPTY)


def scores(state):
    """Alice counts only in the last round."""
    return list(
        (state if state.round == state.layout.rounds else replace(state, alice=None)).scores
    )


def gain(state, after):
    return scores(after)[state.mover] - scores(state)[state.mover]


def gains(state):
    return [gain(state, after) for after in following(RULES, state)]


def held(state, seat, card):
    """Negative for a set of the card's other side."""
    return state.collections[seat][CHARACTERS.index(card.upper())] * (1 if card.isupper() else -1)


@cache
def lead(state):
    """Seat 0's at the end of a duel, with best play, and with half a point for the tie-break."""
    if state.over:
        return state.scores[0] - state.scores[1] + (0.5 if state.alice == 0 else -0.5)
    leads = [lead(replace(after, last=None)) for after in following(RULES, state)]
    return min(leads) if state.mover else max(leads)


def check_take(note, line, states):
    facts, step = note.params, note.params["step"]
    before, after = states[step : step + 2]
    assert (line[step].seat, line[step].text) == (note.seat, facts["line"])
    assert after.last.cards == facts["cards"]
    assert facts["when"] != "now" or step == 0
    assert facts["when"] != "next" or step == 1
    assert facts["when"] != "forced" or cards_left(before) == 1
    if note.code == "alice":
        assert (before.alice, after.alice, states[-1].over) == (None, note.seat, True)
        return
    index = CHARACTERS.index(facts["character"])
    had, has = (held(state, note.seat, facts["character"]) for state in (before, after))
    assert (abs(had), abs(has)) == (facts["had"], facts["has"])
    assert (facts["character"] in after.last.collided) or note.code in {"first", "starts", "grows"}
    assert {
        "first": had == 0,
        "starts": had == 0 and facts.get("to_come") == before.to_come[index] > 0,
        "grows": had * has > 0 and abs(has) > abs(had),
        "collides": had * has > 0 and abs(has) < abs(had),
        "clears": has == 0,
        "flips": had * has < 0,
    }[note.code]


def check(note, line, states, other):
    facts, start, end = note.params, states[0], states[-1]
    match note.code:
        case "first" | "starts" | "grows" | "collides" | "clears" | "flips" | "alice":
            check_take(note, line, states)
        case "missed":
            offered = RULES.apply_move(start, start.mover, RULES.read_move(other))
            assert gain(start, states[1]) == facts["got"] < facts["offered"] == gain(start, offered)
        case "cheapest" | "richest":
            sign = -1 if note.code == "cheapest" else 1
            assert gain(start, states[1]) == max(gains(start)) == sign * facts["gain"]
        case "denies":
            waited = replace(start, mover=note.seat, turns=start.turns + 1)
            taken = RULES.apply_move(waited, note.seat, RULES.read_move(facts["line"]))
            assert note.seat == line[1].seat
            assert (taken.last.cards, gain(waited, taken)) == (facts["cards"], facts["gain"])
            assert set(taken.last.cells) & set(states[1].last.cells)
            assert max(gains(states[1])) < facts["gain"]
        case "snatches":
            assert note.seat != start.mover
            assert facts["cards"] in states[1].last.cards
            assert held(start, note.seat, facts["cards"]) == facts["count"]
        case "avoids":
            assert facts["cards"] in start.grid
            assert held(start, note.seat, facts["cards"]) == -facts["count"]
            takes = [state.last for state in states[1:] if state.last.seat == note.seat]
            assert all(facts["cards"] not in take.cards for take in takes)
        case "wins" | "wins-tie":
            assert end.winners == (note.seat,)
            assert sorted(end.scores) == [facts["low"], facts["high"]]
            assert (facts["low"] == facts["high"]) == (note.code == "wins-tie")
        case "ahead" | "behind" | "level":
            totals = scores(end)
            margin = totals.pop(note.seat) - max(totals)
            assert margin == facts["margin"] * {"ahead": 1, "behind": -1, "level": 0}[note.code]
            assert (facts["last"], bool(margin)) == (end.over, note.code != "level")
        case _:
            pytest.fail(f"Nothing checks {note.code}")


@pytest.mark.parametrize(("seats", "count", "codes"), [(2, 120, 16), (3, 6, 6), (4, 6, 6)])
def test_every_fact_is_true_of_its_line(seats, count, codes):
    seen = set()
    for position, seat, *moves in decisions(GAME, seats, count, lambda s: cards_left(s) < 10):
        explanation = explain(position, seat, *moves)
        proved = seats == 2 and position.state.round == 5
        assert explanation.why_basis == ("proof" if proved else "estimate")
        for (notes, line, states), other in zip(
            sides(position, explanation), moves[::-1], strict=True
        ):
            assert states[-1].cleared
            notes += reason_for("teatime", position.view(seat), line[0].text)
            worded(GAME, notes)
            for note in notes:
                check(note, line, states, other)
                seen.add(note.code)
    assert len(seen) >= codes


def test_a_proved_line_is_best_play_for_both():
    for position, *choice in decisions(GAME, 2, 15, lambda s: s.round == 5 and cards_left(s) < 8):
        for _notes, _line, states in sides(position, explain(position, *choice)):
            assert {lead(state) for state in states[1:]} == {lead(states[-1])}


def test_a_mistake_is_told_by_the_card_that_one_is_left_with():
    collections = (3, 0, 0, 0, 0, 0), (2, 0, 0, 0, 0, 0)
    state = State("HhH" + EMPTY * 9, collections, (0,) * 6, mover=0, round=5, turns=5, alice=1)
    position = Position(RULES, replace(state, dealt_scores=state.scores))
    assert worded(GAME, explain(position, 0, "a1", "a1-c1").why_not) == (
        "It lets south take Hatter (c1): the Hatter set grows to 3 cards, and scores 6 instead of "
        "3. You are left to take the last card, mirrored Hatter (b1): Hatter cards collide, so "
        "that set shrinks to 3 cards, and scores 6 instead of 10. With best play south wins, by 35 "
        "to 31."
    )
