"""Whose review is worked on next."""

import pytest
from django.utils import timezone

from boardgames.matches import finishing
from boardgames.reviews import asking, judging
from boardgames.reviews.models import Judgement, Review, State
from boardgames.reviews.signals import review_done
from tests.playing import HTMX, bot_account, client_of, fresh, move, player, start
from tests.reviews.conftest import replay_of

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _one_move_a_chunk(monkeypatch):
    monkeypatch.setattr(judging, "CHUNK_SECONDS", 0)


def played_by(name):
    match = move(move(start(names=(name, "west"))))
    finishing.resign(match.code, player(name))
    return fresh(match)


def judged(chunks):
    for _ in range(chunks):
        judging.judge_a_chunk(timezone.now())
    return [each.review.match for each in Judgement.objects.order_by("pk")]


def test_a_matchs_own_player_goes_first_then_a_spectator_and_last_a_crawler(client):
    crawled, watched, own = (played_by("north") for _ in range(3))
    for match in (crawled, watched, own):
        client.get(replay_of(match))
    client.get(f"/matches/{watched.code}/review/", headers=HTMX)
    client_of("north").get(replay_of(own))
    assert judged(5) == [own, own, watched, watched, crawled]


def test_a_player_who_opens_many_reviews_gets_one_turn_like_any_other():
    many, one = [played_by("north") for _ in range(4)], played_by("south")
    for match in (*many, one):
        asking.ask_for(match, seat=0)
    assert judged(4).count(one) == 2


def test_an_owners_bots_share_one_turn():
    many = [played_by(bot_account(f"robby{number}").username) for number in range(3)]
    one = played_by("south")
    for match in (*many, one):
        asking.ask_for(match, seat=0)
    assert judged(4).count(one) == 2


def test_a_player_who_has_left_comes_after_one_who_waits(time):
    left, waited_for = played_by("north"), played_by("south")
    asking.ask_for(left, seat=0)
    time.passes(30)
    asking.ask_for(waited_for, seat=0)
    assert judged(3) == [waited_for, waited_for, left]


def for_insights(match):
    Review.objects.filter(match=match).delete()
    return asking.queue_for_insights(match)


def test_a_review_for_insights_comes_last_unless_someone_asks_for_it(time):
    last, asked = played_by("north"), played_by("north")
    assert for_insights(last)
    assert for_insights(asked)
    ended = played_by("south")
    asking.ask_for(asked)
    time.passes(minutes=5)
    assert judged(5) == [asked, asked, ended, ended, last]


def test_reviews_for_insights_have_a_bounded_line_and_push_no_other_out(monkeypatch):
    monkeypatch.setattr(asking, "BACKLOG", 1)
    monkeypatch.setattr(asking, "INSIGHTS_BACKLOG", 1)
    ended, first, second = (played_by("north") for _ in range(3))
    assert for_insights(first)
    assert not for_insights(second)
    asking.trim_backlog(timezone.now())
    assert {review.match for review in Review.objects.all()} == {ended, first}


def test_a_complete_review_is_announced_once_even_to_a_receiver_that_fails():
    heard = []

    def hear(match, **_):
        heard.append((match, Judgement.objects.count()))
        raise ValueError

    match = played_by("north")
    review_done.connect(hear)
    asking.ask_for(match)
    judged(4)
    review_done.disconnect(hear)
    assert heard == [(match, 2)]
    assert Review.objects.get().state == State.DONE
