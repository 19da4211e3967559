from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace

import pytest
from django.utils import timezone

from boardgames.matches.storage.records import record_of
from boardgames.reviews import asking, judging
from boardgames.reviews.models import Judgement, Review, State
from boardgames.schedule import pools
from games.review import judge, moves_of
from tests.playing import play_out, start
from tests.reviews.conftest import replay_of, resigned, reviewed, work

pytestmark = pytest.mark.django_db


def chunk():
    return judging.judge_a_chunk(timezone.now())


@pytest.fixture
def _one_move_a_chunk(monkeypatch):
    monkeypatch.setattr(judging, "CHUNK_SECONDS", 0)


def test_a_child_process_judges_every_move(child, monkeypatch):
    monkeypatch.setattr(pools, "background", child.real)
    match = resigned()
    review = reviewed(match)
    expected = [judge(*move) for move in moves_of(record_of(match))]
    assert review.state == State.DONE
    assert list(review.judgements.values_list("event", "seat", "before", "after", "best")) == [
        (each.event, each.seat, each.before, each.after, list(each.best)) for each in expected
    ]


def test_a_move_is_a_test_where_the_position_was_won_and_another_move_lost():
    match = play_out(start())
    review = reviewed(match)
    tests, perfect = [], []
    for number, position, move in moves_of(record_of(match)):
        others = [replace(move, text=text) for text in position.legal_moves(move.seat)]
        if {judge(number, position, other).after for other in others} == {0, 1}:
            tests.append(number)
            perfect += [number] * int(judge(number, position, move).after)
    assert 0 < len(perfect) < len(tests) < review.judgements.count()
    assert [each.event for each in review.judgements.tests()] == tests
    assert [each.event for each in review.judgements.tests().filter(after=1)] == perfect


@pytest.mark.usefixtures("_one_move_a_chunk")
def test_awaited_reviews_go_first_and_take_turns(time):
    queued, *awaited = resigned(), resigned(), resigned()
    time.passes(minutes=2)
    for match in awaited:
        asking.ask_for(match)
    for _ in range(4):
        time.passes(1)
        chunk()
    assert [match.review.judgements.count() for match in [queued, *awaited]] == [0, 2, 2]


def test_a_queued_review_waits_until_the_site_is_quiet(time, monkeypatch):
    monkeypatch.setattr(judging, "BUSY_MATCHES", 1)
    match = resigned()
    assert not chunk()
    time.passes(minutes=2)
    start()
    assert not chunk()
    time.passes(10)
    work()
    assert Review.objects.get(match=match).state == State.DONE


def test_the_backlog_keeps_the_newest_and_those_awaited(monkeypatch):
    monkeypatch.setattr(asking, "BACKLOG", 1)
    awaited, _dropped, newest = (resigned(moves=1) for _ in range(3))
    asking.ask_for(awaited)
    asking.trim_backlog(timezone.now())
    assert {review.match for review in Review.objects.all()} == {awaited, newest}


def test_a_match_without_a_move_is_not_queued():
    resigned(moves=0)
    assert not Review.objects.exists()


def test_a_killed_child_only_delays_a_review(time, child):
    child.faults = [None, BrokenProcessPool(), BrokenProcessPool()]
    match = resigned()
    assert reviewed(match).judgements.count() == 1
    time.passes(5)
    assert reviewed(match).state == State.DONE
    assert Judgement.objects.count() == 4


def test_a_lease_outlives_a_dead_worker_and_then_passes_to_another(time):
    match = resigned()
    dead = judging.Lease(asking.ask_for(match))
    assert dead.extend(judging.LEASE)
    assert not chunk()
    time.passes(31)
    assert reviewed(match).state == State.DONE
    assert not dead.extend(judging.LEASE)


def test_a_review_that_keeps_failing_is_given_up_and_says_so(time, child, client):
    child.faults = [None, *[ValueError()] * 20]
    match = resigned()
    for _ in range(judging.MOST_TRIES + 1):
        review = reviewed(match)
        time.passes(5)
    assert review.state == State.FAILED
    assert "given up after 1 of 4 moves" in client.get(replay_of(match)).text
    assert not chunk()
