import pytest
from django.utils import timezone

from boardgames.insights import catching_up
from boardgames.insights.models import CatchUp, Summary
from boardgames.matches import finishing
from boardgames.reviews import asking
from boardgames.reviews.models import Review, State
from tests.insights.conftest import look
from tests.playing import player, start

pytestmark = pytest.mark.django_db


@pytest.fixture
def old(finished):
    """Matches that were never reviewed."""

    def make(count, *names):
        matches = [finished(*names) for _ in range(count)]
        Review.objects.filter(match__in=matches).delete()
        return matches

    return make


def serve_all():
    CatchUp.objects.update(due_at=timezone.now())
    while catching_up.serve_one(timezone.now()):
        pass


def test_one_look_gets_all_older_matches_reviewed(old, work):
    old(5)
    assert "5 matches are waiting" in look().text
    work()
    assert not CatchUp.objects.exists()
    assert (look().context["reviewed"], look().context["waiting"]) == (5, 0)


def test_however_often_they_look_each_player_has_their_newest_two_in_line(old):
    newest = old(3)[1:] + old(3, "east", "west")[1:]
    for name in ("north", "north", "north", "east"):
        look(name)
        serve_all()
    assert {review.match for review in Review.objects.filter(for_insights=True)} == set(newest)


def test_a_full_line_is_tried_again_later(old, work, monkeypatch):
    old(1)
    look()
    with monkeypatch.context() as full:
        full.setattr(asking, "INSIGHTS_BACKLOG", 0)
        work()
    assert not Review.objects.exists()
    serve_all()
    assert Review.objects.count() == 1


def test_reviews_from_before_an_upgrade_are_summarised_and_a_bad_one_stops_no_other(
    finished, work, monkeypatch
):
    matches = [finished() for _ in range(3)]
    work()
    Summary.objects.all().delete()
    summarise = catching_up.summarise
    monkeypatch.setattr(catching_up, "SUMMARIES_AT_A_TIME", 1)
    monkeypatch.setattr(catching_up, "summarise", lambda m: summarise(m if m != matches[2] else 0))
    look()
    work()
    assert (look().context["reviewed"], look().context["waiting"]) == (2, 1)
    assert catching_up.serve_one(timezone.now() + catching_up.GIVEN_UP_AFTER)
    assert not CatchUp.objects.exists()


def test_nobody_waits_for_a_failed_review_or_a_match_without_a_move(finished):
    finished()
    Review.objects.update(state=State.FAILED)
    finishing.resign(start().code, player("south"))
    assert (look().context["played"], look().context["waiting"]) == (2, 0)
    assert not CatchUp.objects.exists()
