"""What holds for the rules of every game."""

from dataclasses import replace
from random import Random

import msgspec
import pytest

from games.contract import Refused
from games.position import Event
from games.record import read_record
from tests.games.probes import probe_for
from tests.games.random_play import NAMES, as_bytes, every_table, random_matches, random_steps

pytestmark = every_table
MATCHES = 20


def assert_is_a_sentence(text):
    assert isinstance(text, str)
    assert text.strip().endswith((".", "!", "?", "”")), text
    assert " " in text
    assert "%(" not in text


def test_a_match_ends_with_winners(game, seats):
    for _, steps in random_matches(game, seats, MATCHES):
        end = steps[-1].position
        assert end.over
        assert list(end.winners) == sorted(set(end.winners) & set(range(seats)))


def test_a_position_awaits_a_deal_or_a_move_or_is_over(game, seats):
    for step in random_steps(game, seats, MATCHES):
        position = step.position
        assert position.needs_deal + bool(position.to_move) + position.over == 1
        assert list(position.to_move) == sorted(set(position.to_move))
        assert len(position.scores) == seats


def test_pieces_are_conserved(game, seats):
    for _, steps in random_matches(game, seats, MATCHES):
        probe_for(game).check_pieces(steps)


def test_just_the_listed_moves_are_accepted_and_each_refusal_has_words(game, seats):
    refusals = set()
    for step in random_steps(game, seats, 2):
        for seat in range(seats):
            accepted = []
            for move in probe_for(game).MOVES:
                try:
                    accepted.append(step.position.apply(Event(seat, move)).event.text)
                except Refused as refused:
                    refusals.add((type(refused), refused.code, tuple(refused.params.items())))
            assert sorted(accepted) == sorted(step.position.legal_moves(seat))
    assert refusals
    for kind, code, params in refusals:
        assert_is_a_sentence(game.explain(kind(code, **dict(params))))


def test_a_deal_is_refused_unless_it_is_due(game, seats):
    [(record, steps)] = random_matches(game, seats, 1)
    for step in steps:
        if not step.position.needs_deal:
            with pytest.raises(Refused, match=r"no-deal-due|match-over"):
                step.position.apply(record.events[0])


def test_a_deal_depends_on_the_given_random_source_alone(game, seats):
    [(record, _)] = random_matches(game, seats, 1)
    one, same, other = (record.start().draw_deal(Random(seed)) for seed in (1, 1, 2))
    assert one == same != other


def test_a_record_round_trips(game, seats):
    for record, steps in random_matches(game, seats, 5):
        assert read_record(as_bytes(record)) == record
        assert list(record.steps()) == steps


def test_moves_are_read_in_any_case_and_with_spaces_around(game, seats):
    for record, _ in random_matches(game, seats, 4):
        typed = tuple(
            Event(event.seat, f" {event.text if event.seat is None else event.text.upper()}\t")
            for event in record.events
        )
        assert read_record(as_bytes(replace(record, events=typed))) == record


def test_a_state_survives_being_stored_as_json(game, seats):
    for record, steps in random_matches(game, seats, 4):
        for position in [record.start(), *(step.position for step in steps)]:
            stored = msgspec.json.encode(position.state)
            restored = msgspec.json.decode(stored, type=game.rules.state_type)
            # By repr, since an IntEnum that came back as a plain number would still be equal.
            assert repr(restored) == repr(position.state)
            assert hash(restored) == hash(position.state)


def test_every_event_is_told_in_words(game, seats):
    for step in random_steps(game, seats, MATCHES):
        assert any(note.shows_to(None) for note in step.notes)
        for note in step.notes:
            assert_is_a_sentence(game.wording.note(note, NAMES[:seats]))
            assert game.rules.has_secrets or not note.secret


def test_mangled_notation_is_accepted_or_refused_in_words(game, seats):
    random = Random(0)
    [(record, steps)] = random_matches(game, seats, 1)
    positions = [record.start(), *(step.position for step in steps)]
    junk = [*"az09>-/ %{\0\n²٣ßİ\u212a", "", "", "9" * 50]
    refusals = []
    for _ in range(2000):
        index = random.choice([0, random.randrange(len(steps))])
        event = record.events[index]
        text = list(event.text)
        for _ in range(random.randint(1, 3)):
            text[random.randrange(len(text))] = random.choice(random.choice([junk, event.text]))
        try:
            step = positions[index].apply(Event(event.seat, "".join(text)))
        except Refused as refused:
            refusals.append(game.explain(refused))
        else:
            assert positions[index].apply(step.event) == step
    assert refusals
    assert all(words.endswith((".", "”")) for words in refusals)
