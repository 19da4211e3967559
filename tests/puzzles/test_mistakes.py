from dataclasses import asdict

import pytest

from boardgames.matches.models import Match, Status
from boardgames.matches.storage.records import record_of
from boardgames.puzzles import mistakes
from boardgames.reviews.models import Judgement, Review, State
from games.review import judge, moves_of
from tests.playing import client_of, play_out, player, start
from tests.puzzles.solver import Page


@pytest.fixture
def thrown(monkeypatch):
    """The first win that was thrown away in a reviewed match, with its player."""
    monkeypatch.setattr("games.soluna.rules.throw", lambda _: tuple("SSSSMMMTTTCC"))
    match = play_out(start("soluna"))
    review, _ = Review.objects.update_or_create(match=match, defaults={"state": State.DONE})
    for move in moves_of(record_of(match)):
        fields = asdict(judge(*move))
        Judgement.objects.create(review=review, **{**fields, "better": fields["better"] or ""})
    judgement = Judgement.objects.filter(before=1, after=0).first()
    return judgement, match.seated[judgement.seat].user


def url_of(judgement):
    return f"/puzzles/mistakes/{judgement.review.match.code}/{judgement.event}/"


def test_a_thrown_win_is_played_to_the_end_of_its_round(thrown):
    judgement, user = thrown
    page = Page(client_of(user), "/puzzles/mistakes/next/")
    assert page.url == url_of(judgement)
    assert f"/matches/{judgement.review.match.code}/replay/?event={judgement.event}" in page.text
    page.post(move=judgement.review.match.events.all()[judgement.event - 1].text)
    assert page.phase == "missed"
    page.post(action="retry")
    assert "Solved!" in page.solve().text
    assert page.solving.position.needs_deal
    assert "Solved" in page.client.get("/puzzles/mistakes/").text
    assert Page(page.client, "/puzzles/mistakes/next/").url != page.url


def test_the_list_holds_just_the_players_own_thrown_wins(thrown):
    judgement, user = thrown
    own = Judgement.objects.filter(seat=judgement.seat, before=1, after=0)
    assert [each.event for each in mistakes.latest(user)] == [each.event for each in own]


def test_nobody_else_opens_a_mistake(thrown, client):
    judgement, user = thrown
    number = Page(client_of(user), url_of(judgement)).solving.puzzle.pk
    opponent = judgement.review.match.seated[1 - judgement.seat].user
    for other in (client, client_of(opponent)):
        assert other.get(url_of(judgement)).status_code == 404
        assert other.get(f"/puzzles/{number}/").status_code == 404


@pytest.mark.parametrize(
    ("model", "change"),
    [
        (Judgement, {"exact": False}),
        (Judgement, {"hindsight": True}),
        (Match, {"status": Status.PLAYING}),
        (Match, {"copied_events": 999}),
    ],
)
def test_estimates_hindsight_live_matches_and_copied_moves_make_no_puzzle(thrown, model, change):
    judgement, user = thrown
    model.objects.update(**change)
    assert mistakes.latest(user) == []
    assert client_of(user).get(url_of(judgement)).status_code == 404


def test_with_no_mistakes_the_page_says_how_to_get_some(client):
    for each in (client, client_of(player("north"))):
        assert "then open its review" in each.get("/puzzles/mistakes/next/", follow=True).text
