"""What every game's mind must do. Searches are slow, so each test takes only a few positions."""

import pickle
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise
from random import Random

import pytest

from games.minds import GRADES, LEVELS
from games.position import Event, Position
from games.puzzling import sure_moves
from games.record import RecordRefused
from games.registry import all_games
from games.review import judge, moves_of
from games.thinking import Question, answer
from tests.games.probes import probe_for
from tests.games.random_play import random_match

GAMES = [game for game in all_games() if game.mind]
LAST_MOVES = 6

every_mind = pytest.mark.parametrize(
    ("game", "seats"),
    [
        pytest.param(game, seats, id=f"{game.slug}-{seats}")
        for game in GAMES
        for seats in game.rules.seat_counts
    ],
)


def games_that(qualify):
    return pytest.mark.parametrize("game", [*filter(qualify, GAMES)], ids=lambda game: game.slug)


@cache
def turns(game, seats):
    return list(moves_of(random_match(game, seats, 0)[0]))


@cache
def judged(game, seats):
    """The match's first move, and its last few."""
    sample = turns(game, seats)[:1] + turns(game, seats)[-LAST_MOVES:]
    return [(position, move, judge(number, position, move)) for number, position, move in sample]


@every_mind
@pytest.mark.parametrize("level", LEVELS)
def test_a_move_is_legal_and_does_not_depend_on_what_was_asked_before(game, seats, level):
    asked = []
    for _, position, move in (turns(game, seats)[index] for index in (-4, 0, -1)):
        question = Question.of(position, move.seat, level, seed=3)
        asked.append((question, answer(question)))
        assert asked[-1][1] in position.legal_moves(move.seat)
    question, move = asked[0]
    assert answer(pickle.loads(pickle.dumps(question))) == move


def disguised_pairs(game, viewer):
    """Pairs of positions that differ only in what the viewer, who is to move, cannot see."""
    record, steps = random_match(game, game.rules.seat_counts[0], 0)
    for events in probe_for(game).disguises(record.events, viewer):
        real = steps[len(events) - 1].position
        try:
            other = replace(record, events=tuple(events)).end()
        except RecordRefused:
            continue
        if viewer in real.to_move and other != real:
            yield real, other


@games_that(lambda game: game.rules.has_secrets)
@pytest.mark.parametrize("level", LEVELS)
def test_a_move_is_the_same_whatever_is_hidden(game, level):
    [pair] = islice(disguised_pairs(game, viewer=level % 2), 1)
    real, other = (Question.of(position, level % 2, level, seed=0) for position in pair)
    assert real == other
    assert answer(real) == answer(other)


@every_mind
def test_verdicts_are_well_formed(game, seats):
    for position, move, verdict in judged(game, seats):
        legal = set(position.legal_moves(move.seat))
        assert 0 <= verdict.before <= 1
        assert 0 <= verdict.after <= 1
        assert 0 < len(verdict.best) == len(legal & set(verdict.best))
        assert verdict.better is None or verdict.better in legal - {move.text}
        assert game.rules.has_secrets or not verdict.hindsight
        if verdict.exact:
            assert (verdict.before, verdict.after) in {(0, 0), (1, 0), (1, 1)}
            assert (move.text in verdict.best) == (verdict.after == verdict.before)
            assert verdict.before or set(verdict.best) == legal


@games_that(lambda game: 2 in game.rules.seat_counts)
def test_an_exact_verdict_starts_where_the_one_before_ended(game):
    verdicts = [verdict for _, _, verdict in judged(game, 2) if verdict.exact]
    pairs = [(one, then) for one, then in pairwise(verdicts) if then.event == one.event + 1]
    assert pairs
    for one, then in pairs:
        assert then.before == (one.after if then.seat == one.seat else 1 - one.after)
    if game.mind.stake == "match":
        winners = random_match(game, 2, 0)[1][-1].position.winners
        assert verdicts[-1].after == (verdicts[-1].seat in winners)


@games_that(lambda game: game.mind.sets_puzzles)
def test_a_puzzles_solutions_are_just_the_moves_that_win(game):
    starts = (game.mind.puzzle_start(Random(seed)) for seed in range(20))
    state, puzzle = next((state, found) for state in starts if (found := game.mind.puzzle(state)))
    position = Position(game.rules, state)
    [seat] = position.to_move
    solutions = sorted(map(game.rules.write_move, puzzle.solutions))
    verdict = judge(1, position, Event(seat, solutions[0]))
    assert (verdict.exact, verdict.after) == (True, 1)
    assert sorted(sure_moves(position, seat)) == solutions
    # With hindsight more moves may win, as they need to beat only the one hand.
    assert verdict.hindsight or sorted(verdict.best) == solutions
    assert len(solutions) < len(position.legal_moves(seat))
    assert puzzle.grade in GRADES
