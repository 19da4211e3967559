"""Checks each of the coach's facts by brute force through the rules, without the solver."""

from collections import Counter
from functools import cache

import pytest

from games.coaching import explain, reason_for
from games.position import Event, Position
from games.registry import get_game
from games.soluna.stacks import after_lift, lifts
from games.soluna.state import State
from tests.games.coached import decisions, replayed, sides, worded

GAME = get_game("soluna")


def plain(stacks):
    return tuple(sorted(stack[-1] * len(stack) for stack in stacks if stack))


def symbols(stacks):
    return {stack[-1] for stack in stacks if stack}


@cache
def options(stacks):
    return {plain(after_lift(stacks, lift)) for lift in lifts(stacks)}


@cache
def endings(stacks):
    return set().union(*map(endings, options(stacks))) or {stacks}


@cache
def length(stacks):
    """The winner hurries, and the loser holds out."""
    found = [1 + length(after) for after in options(stacks)]
    return min((each for each in found if each % 2), default=max(found, default=0))


@cache
def steers(stacks, to_move, kept, covered):
    if not options(stacks):
        return not to_move and set(kept) <= symbols(stacks) and not set(covered) & symbols(stacks)
    outcomes = (steers(after, not to_move, kept, covered) for after in options(stacks))
    return any(outcomes) if to_move else all(outcomes)


@cache
def can_be_matched(others, height):
    return height in map(len, others) or any(can_be_matched(o, height) for o in options(others))


def check(note, line, states):
    tables = [plain(state.stacks) for state in states]
    facts, winner = note.params, line[-1].seat
    before, after = tables[facts.get("step", 0) :][:2]
    match note.code:
        case "covered":
            assert symbols(before) - symbols(after) == {facts["symbol"]}
        case "safe":
            assert all(facts["symbol"] in symbols(end) for end in endings(after))
            assert not all(facts["symbol"] in symbols(end) for end in endings(before))
        case "stranded":
            stack = facts["stack"]
            others = tuple(each for each in after if each[-1] != stack[-1])
            assert sorted([*others, stack]) == list(after)
            assert not can_be_matched(others, len(stack))
        case "keep" | "cover" | "keep-and-cover":
            assert note.seat == winner
            assert steers(after, states[1].turn == winner, facts["kept"], facts["covered"])
        case "allowed" | "matched" | "answer":
            step = 2 if note.code == "answer" else 1
            lift, stacks = GAME.rules.read_move(line[step].text), states[step].stacks
            assert note.seat == line[step].seat == winner
            assert plain([stacks[lift.source]]) == (facts["lifted"],)
            assert plain([stacks[lift.target]]) == (facts["below"],)
            if note.code == "matched":
                made = stacks[states[1].last.target]
                assert len(made) == facts["height"] == len(facts["lifted"]) == len(facts["below"])
        case "last-move":
            assert (note.seat, len(line)) == (winner, 1)
        case "fixed-count" | "best-count":
            assert note.seat == winner
            assert facts["moves"] == len(line) - 1 == length(after)
            assert facts["symbols"] == len(symbols(tables[-1]))
            if note.code == "fixed-count":
                assert {len(end) for end in endings(after)} == {facts["symbols"]}
        case "goal":
            assert note.seat == line[0].seat
            for end in endings(before):
                moves_last = (len(before) - len(end)) % 2 == 1
                assert moves_last == (len(symbols(end)) in (facts["fewer"], facts["more"]))
        case "lost":
            assert length(before) % 2 == 0
        case "traps":
            replies = [plain(after_lift(after, lift)) for lift in lifts(after)]
            assert note.seat == states[1].turn
            assert facts["replies"] == len(replies)
            assert facts["count"] == sum(length(reply) % 2 for reply in replies) > 0
        case _:
            pytest.fail(f"Nothing checks {note.code}")


def few_stacks(state):
    return len(plain(state.stacks)) <= 8


def test_every_line_is_best_play_and_every_fact_is_true():
    seen = set()
    for position, seat, played, better in decisions(GAME, 2, 160, few_stacks, matches=24):
        explanation = explain(position, seat, played, better)
        assert explanation.why_not_basis == explanation.why_basis == "proof"
        for notes, line, states in sides(position, explanation):
            lengths = [length(plain(state.stacks)) for state in states[1:]]
            assert lengths == list(reversed(range(len(line))))
            notes += reason_for("soluna", position.view(seat), line[0].text)
            worded(GAME, notes)
            for note in notes:
                check(note, line, states)
                seen.add(note.code)
    assert len(seen) == 15


def test_a_losses_depth_is_where_nothing_can_change_the_winner_any_more():
    for position, seat, played, better in decisions(GAME, 2, 40, few_stacks):
        explanation = explain(position, seat, played, better)
        states = replayed(position, explanation.punishment)
        winners = [{len(end) % 2 for end in endings(plain(state.stacks))} for state in states[1:]]
        assert [len(each) for each in winners].index(1) + 1 == explanation.depth


def test_a_mistake_is_told_by_the_symbol_that_it_loses():
    stacks = ("MMMM", "MMMM", "T", "MM", "T", *[""] * 7)
    position = Position(GAME.rules, State(1, False, turn=0, round=1, stacks=stacks))
    explanation = explain(position, 0, "c>e", "a>b")
    assert worded(GAME, explanation.why_not) == (
        "It makes another stack of 2, so south can put a moon stack of 2 on a star stack of 2. "
        "After the reply, the last of the stars is covered. "
        "With best play 1 symbol stays on top: the round lasts 3 more moves, and south makes the "
        "last."
    )
    assert worded(GAME, explanation.why).startswith(
        "From here you can always keep the stars on top to the end."
    )


@pytest.mark.parametrize(
    ("throw", "played", "better", "winner"),
    [("SSSSMMMMTTTC", "defer", "start", "can win it"), ("SSSMMMTTTCCC", "start", "defer", "loses")],
)
def test_the_choice_of_who_starts_is_told_by_the_counts(throw, played, better, winner):
    state = State(2, True, turn=0, round=1, stacks=tuple(throw), choosing=True)
    position = Position(GAME.rules, state)
    explanation = explain(position, 0, played, better)
    counts = "-".join(str(count) for _symbol, count in Counter(throw).most_common())
    assert f"fell {counts}, and whoever starts that throw {winner}" in worded(
        GAME, explanation.why_not
    )
    assert (counts in worded(GAME, explanation.why)) == (better == "start")
    assert explanation.winning_line[0] == Event(0, better)
    assert [states[-1].scores for *_, states in sides(position, explanation)] == [(0, 1), (1, 0)]
