"""What holds of every game's position notation."""

import re
from functools import cache
from random import Random
from urllib.parse import quote_plus

import pytest

from games.contract import Refused, Unreadable
from games.position_text import options_of, read_position, write_position
from games.position_words import MAX_POSITION_LENGTH
from games.registry import all_games
from games.thinking import Question, answer
from tests.games.random_play import NAMES, every_table, random_event, random_matches

every_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.slug)
ODD_CHARACTERS = "0123456789 .-/+?%\0\ufeff\u202e\ud800é٣²ſİ🙂"


@cache
def texts(game, seats):
    return [
        write_position(game, position)
        for record, steps in random_matches(game, seats, 3)
        for position in [record.start(), *(step.position for step in steps)]
    ]


def facts(position):
    moves = [position.legal_moves(seat) for seat in position.to_move]
    return position.to_move, moves, position.scores, position.winners, position.needs_deal


@every_table
def test_every_position_of_a_match_survives_its_notation(game, seats):
    for record, steps in random_matches(game, seats, 4):
        positions = [record.start(), *(step.position for step in steps)]
        for position, step in zip(positions, [*steps, None], strict=True):
            text = write_position(game, position)
            read = read_position(game, text)
            assert write_position(game, read) == text
            assert facts(read) == facts(position), text
            assert options_of(game, read) == record.options
            assert quote_plus(text) == text.replace(" ", "+")
            if step:
                after = read.apply(step.event).position
                assert write_position(game, after) == write_position(game, step.position)


@every_table
def test_a_match_goes_on_from_its_notation_to_the_same_end(game, seats):
    for _record, steps in random_matches(game, seats, 4):
        middle = len(steps) // 2
        position = read_position(game, write_position(game, steps[middle].position))
        for step in steps[middle + 1 :]:
            position = position.apply(step.event).position
            assert facts(position) == facts(step.position)


@every_game
def test_a_bot_finds_the_same_move_after_the_notation(game):
    _record, steps = random_matches(game, 2, 1)[0]
    for step in steps[:40:3]:
        read = read_position(game, write_position(game, step.position))
        for seat in read.to_move:
            both = [answer(Question.of(each, seat, 2, 0)) for each in (step.position, read)]
            assert both[0] == both[1]


@every_game
@pytest.mark.parametrize(
    "typed",
    [
        lambda text: f"\ufeff {text}\r\n",
        lambda text: text.replace(" ", " \u00a0\t"),
        lambda text: text.replace(" ", "+"),
        lambda text: text.replace(" ", ", "),
        lambda text: text.replace(".", " / "),
        lambda text: text.replace("--", "—"),
        lambda text: f"“{text}”.",
        lambda text: " ".join(reversed(text.split())),
        lambda text: (
            re.sub(r" ([a-z]{2,})(\d|-)", lambda word: f" {word[1].upper()} {word[2]}", text)
            if "loser" not in text
            else text.upper()
        ),
    ],
)
def test_a_position_is_read_as_people_type_it(game, typed):
    for text in texts(game, 2)[::9]:
        assert write_position(game, read_position(game, typed(text))) == text


@every_game
@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \ufeff", "The position is empty"),
        ("-" * (MAX_POSITION_LENGTH + 1), "at most 300 characters"),
        ("p1 xyz\ud800", "The part “xyz\ufffd” cannot be read"),
        ("p1 p2", "both “p1” and “p2”"),
    ],
    ids=["empty", "long", "junk", "twice"],
)
def test_unreadable_text_is_refused_with_the_cause(game, text, reason):
    with pytest.raises(Unreadable) as refused:
        read_position(game, text)
    assert reason in game.explain(refused.value)


@every_game
def test_the_example_in_a_refusal_is_a_position(game):
    with pytest.raises(Unreadable) as refused:
        read_position(game, "")
    example = refused.value.params["example"]
    assert write_position(game, read_position(game, example)) == example


def mutants(game, seats, count):
    """Real positions with a character changed, two swapped, or a word lost or borrowed."""
    random, real = Random(f"{game.slug} {seats}"), texts(game, seats)
    for _ in range(count):
        text = random.choice(real)
        for _ in range(random.randint(1, 2)):
            by_word = random.random() < 0.4
            parts = text.split(" ") if by_word else list(text)
            spare = random.choice(real).split() if by_word else text * 2 + ODD_CHARACTERS
            one, two = random.randrange(len(parts)), random.randrange(len(parts))
            if random.random() < 0.3:
                parts[one], parts[two] = parts[two], parts[one]
            else:
                parts[one : one + random.randint(0, 1)] = random.sample(spare, random.randint(0, 1))
            text = (" " if by_word else "").join(parts) or " "
        yield text


def accepted_mutants(game, seats, count):
    """Each of the others must be refused in a sentence."""
    accepted = {}
    for text in mutants(game, seats, count):
        try:
            position = read_position(game, text)
        except Refused as refused:
            assert game.explain(refused).encode(), text  # noqa: PT017
        else:
            accepted[write_position(game, position)] = position
    return {text: accepted[text] for text in accepted if text not in texts(game, seats)}


def show(game, position):
    names = NAMES[: len(position.scores)]
    for viewer in (None, *range(len(names))):
        view = position.view(viewer)
        game.board.context(view, names)
        game.board.final_context(view, names, position.winners)
        game.board.read_out(view, names)
        if viewer in position.to_move:
            assert game.board.choices(view, game.rules.legal_moves(position.state, viewer))


@every_table
def test_whatever_the_parser_accepts_can_be_shown_and_played_out(game, seats):
    accepted, random = accepted_mutants(game, seats, 1000), Random(0)
    assert len(accepted) >= 5
    for number, (text, position) in enumerate(accepted.items()):
        assert write_position(game, read_position(game, text)) == text
        assert position.over or position.needs_deal or position.to_move, text
        show(game, position)
        for seat in position.to_move:
            assert answer(Question.of(position, seat, 1, 0)) in position.legal_moves(seat)
        while number < 10 and not position.over:
            position = position.apply(random_event(position, random)).position
        if number < 10:
            show(game, position)
