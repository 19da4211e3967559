"""What holds for every game's explanations. Each game's own tests check the facts."""

import pickle
import re
from functools import cache

import msgspec
import pytest

from games.coaching import Explanation, explain, reason_for, refutation_depth, say
from games.position import Event
from games.registry import get_game
from tests.games.coached import decisions, replayed, set_up, sides
from tests.games.random_play import NAMES, every_table


@cache
def explained(game, seats):
    return [(*each, explain(*each)) for each in decisions(game, seats, 2, matches=2)]


@every_table
def test_each_line_begins_with_its_move_and_is_legal(game, seats):
    for position, seat, played, better, explanation in explained(game, seats):
        assert explanation.punishment[0] == Event(seat, played)
        assert explanation.winning_line[0] == Event(seat, better)
        for notes, _line, _states in sides(position, explanation):
            assert 1 <= len(notes) <= 3


@every_table
def test_an_explanation_can_be_stored_and_sent_between_processes(game, seats):
    for *_, explanation in explained(game, seats):
        stored = msgspec.json.encode(explanation)
        assert msgspec.json.decode(stored, type=Explanation) == explanation
        assert pickle.loads(pickle.dumps(explanation)) == explanation


@every_table
def test_a_position_that_was_set_up_is_explained_as_it_was_in_play(game, seats):
    position, seat, played, better, explanation = explained(game, seats)[0]
    edited = set_up(game, game.notation.write(position.state))
    assert explain(edited, seat, played, better) == explanation
    assert refutation_depth(edited, seat, played) == explanation.depth > 0


@every_table
def test_a_hint_has_a_reason(game, seats):
    for position, seat, played, *_ in explained(game, seats):
        assert 1 <= len(reason_for(game.slug, position.view(seat), played)) <= 3


@every_table
def test_only_a_notes_own_seat_is_called_you(game, seats):
    for *_, explanation in explained(game, seats):
        for note in explanation.why_not + explanation.why:
            for viewer in (None, *range(seats)):
                sentence = say(game, note, NAMES, viewer)
                if viewer is None or viewer != note.seat:
                    assert not re.search(r"\byour?s?\b", sentence, re.IGNORECASE)
                else:
                    assert NAMES[viewer] not in sentence


@pytest.mark.parametrize("slug", ["soluna", "yellowhouse"])
def test_a_game_with_no_coach_has_lines_and_no_reasons(slug, monkeypatch):
    game = get_game(slug)
    [(position, seat, played, better)] = decisions(game, 2, 1, matches=2)
    monkeypatch.setattr(game, "coach", None)
    explanation = explain(position, seat, played, better)
    assert len(replayed(position, explanation.punishment)) == explanation.depth + 1 > 2
    assert explanation.winning_line[0] == Event(seat, better)
    assert (explanation.why_not_basis, explanation.why_basis) == ("estimate", "estimate")
    assert explanation.why_not == explanation.why == ()
    assert reason_for(slug, position.view(seat), played) == ()
