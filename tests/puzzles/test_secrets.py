"""Puzzles of a game with hidden cards."""

import re
from dataclasses import asdict
from functools import cache
from random import Random
from threading import BoundedSemaphore

import pytest
from django.test import Client

from boardgames.boards.links import analysis_url
from boardgames.matches import finishing
from boardgames.matches.storage.records import record_of
from boardgames.puzzles import mistakes, positions, sifting
from boardgames.puzzles.models import Puzzle, SolverRating
from boardgames.reviews.models import Judgement, Review, State
from games.position import Position
from games.registry import get_game
from games.review import judge, moves_of
from games.yellowhouse.engine.odds import odds_of
from tests.games.yellowhouse.rounds import facing, seen_by
from tests.playing import client_of, fresh, move, start
from tests.puzzles.solver import Page

GAME = get_game("yellowhouse")
CERTAIN = ("MPS.IPS p1 levels6512 played-M2I4P2S.M4IP2S2 support2.1 gave-MI.MI", "claim money")
LUCKY = ("MP2.M2P2 p1 levels2514 played-M3I3PS2.I2PS5 support1.0 gave-SS.IS", "claim money")
"""Positions, each with a move that loses a round that was won against the hand that was held."""


@cache
def found():
    state = GAME.mind.puzzle_start(Random(0))
    return state, list(map(GAME.rules.write_move, GAME.mind.puzzle(state).solutions))


@pytest.fixture
def puzzle():
    state, solutions = found()
    fields = positions.fields_for(Position(GAME.rules, state))
    return Puzzle.objects.create(**fields, grade=1, solutions=solutions)


def without_tokens(text):
    return re.sub(r'(name="(csrfmiddlewaretoken|repeat_key)" value=)"[^"]*"', r"\1", text)


def test_the_page_is_the_same_whatever_the_bot_holds(puzzle):
    state, pages = found()[0], set()
    hands = odds_of(seen_by(state, puzzle.seat)).hands
    for hand in (hands[0], hands[-1]):
        other = Position(GAME.rules, facing(state, puzzle.seat, hand))
        Puzzle.objects.update(**positions.fields_for(other))
        page = Page(Client(), puzzle.get_absolute_url())
        actions = [{"move": page.moves(winning=False)[0]}, {"action": "show"}, {"move": "x"}]
        texts = [page.text, *(page.post(**action).text for action in actions)]
        pages.add(without_tokens("".join(texts)))
    assert (len(hands) > 1, len(pages)) == (True, 1)


def test_the_hand_and_the_analysis_board_wait_for_the_end(client, puzzle):
    page = Page(client, puzzle.get_absolute_url())
    assert "Win the round, whatever the bot has" in page.text
    shown = re.compile(rf'data-spot="hand-{1 - puzzle.seat}">\s*<svg')
    while page.phase == "move":
        page.post(action="show")
        assert "hidden card" in page.text
        assert "/analysis/" not in page.text
        assert not shown.search(page.text)
        page.post(move=page.response.context["showing"].hint)
    assert page.solving.position.scores[puzzle.seat] == 1
    assert shown.search(page.text)
    assert "Why your first move wins" in page.text
    link = analysis_url(GAME, page.solving.start)
    assert link in page.text
    assert client.get(link).status_code == 200


def test_without_secrets_giving_up_is_enough_for_the_analysis_board(client):
    page = Page.of(client, grade=1).miss()
    link = analysis_url(page.puzzle.game, page.solving.start)
    assert link not in page.text
    assert link in page.post(action="show").text


def reviewed(position, played):
    """A match from a set position, in which one move was made. Returns the mover's client."""
    match = move(start("yellowhouse", position=position), played)
    finishing.resign(match.code, match.seated[0].user)
    review, _ = Review.objects.update_or_create(match=match, defaults={"state": State.DONE})
    [judged] = (asdict(judge(*each)) for each in moves_of(record_of(fresh(match))))
    assert (judged["before"], judged["after"], judged["hindsight"]) == (1, 0, True)
    Judgement.objects.create(review=review, **{**judged, "better": ""})
    return match.seated[judged["seat"]].user


def test_a_win_that_was_certain_becomes_a_puzzle_and_one_that_needed_luck_does_not(work):
    user = reviewed(*CERTAIN)
    assert reviewed(*LUCKY) == user
    client = client_of(user)
    assert "have not yet been searched" in client.get("/puzzles/").text
    page = Page(client, "/puzzles/mistakes/next/")
    assert GAME.notation.write(page.solving.start.state) == CERTAIN[0]
    assert len(mistakes.latest(user)) == 1
    assert "/replay/" not in page.text
    page.post(move=CERTAIN[1])
    assert page.phase == "missed"
    page.post(action="retry")
    assert "/replay/" in page.solve().text
    assert "have not yet been searched" not in client.get("/puzzles/mistakes/").text
    assert work.count("sift") == 1
    assert not SolverRating.objects.exists()


def test_no_bot_waits_behind_a_search_for_mistakes(monkeypatch):
    client = client_of(reviewed(*CERTAIN))
    monkeypatch.setattr("boardgames.schedule.pools.quick", None)
    assert "have not yet been searched" not in client.get("/puzzles/mistakes/").text


def test_a_search_that_is_busy_is_offered_again(monkeypatch):
    client = client_of(reviewed(*CERTAIN))
    with monkeypatch.context() as patch:
        patch.setattr(sifting, "_places", BoundedSemaphore(0))
        assert "have not yet been searched" in client.get("/puzzles/mistakes/").text
    assert Page(client, "/puzzles/mistakes/next/").phase == "move"


def test_a_mistake_that_no_longer_reads_is_found_again():
    client = client_of(reviewed(*CERTAIN))
    url = Page(client, "/puzzles/mistakes/next/").url
    Puzzle.objects.update(snapshot_format=0)
    assert client.get(url).status_code == 404
    assert Page(client, "/puzzles/mistakes/next/").url == url
