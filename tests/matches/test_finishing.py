from functools import partial
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.utils import timezone

from boardgames.history.models import ANYONE, Tally
from boardgames.matches import due, finishing
from boardgames.matches.models import Match
from boardgames.matches.reliability import Reliability, reliability_of
from boardgames.matches.signals import match_finished
from tests.playing import at_once, client_of, fresh, move, open_table, player, start

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("scores", "winners", "leaver", "ranks"),
    [
        ((3, 0), (), 0, [2, 1]),
        ((40, 20, 30, 20), (), 0, [4, 2, 1, 2]),
        ((30, 30, 30), (), 1, [1, 3, 1]),
        ((35, 35, 20), (1,), None, [2, 1, 3]),
        ((2, 2), (1,), None, [2, 1]),
    ],
)
def test_winners_rank_first_a_leaver_last_and_the_rest_by_score(scores, winners, leaver, ranks):
    assert finishing.rank(SimpleNamespace(scores=scores, winners=winners), leaver) == ranks


def test_one_resignation_ends_a_match_of_three():
    match = start("teatime", 3)
    url = f"/matches/{match.code}/resign/"
    assert client_of("onlooker").post(url).status_code == 403
    assert client_of("south").post(url).status_code == 302
    assert client_of("north").post(url).status_code == 409
    assert [seat.result for seat in fresh(match).seated] == ["shared", "loss", "shared"]


@pytest.mark.django_db(transaction=True)
def test_a_match_ends_once_when_both_resign_at_once():
    match, heard = start(), []

    def hear(match, **kwargs):
        transaction.on_commit(partial(heard.append, match.leaver))

    match_finished.connect(hear)
    at_once(*(partial(finishing.resign, match.code, seat.user) for seat in match.seated))
    match_finished.disconnect(hear)
    assert heard == [fresh(match).leaver]


@pytest.fixture
def administrator(django_user_model):
    return client_of(django_user_model.objects.create_superuser("keeper"))


def test_the_admin_finds_a_match_and_ends_it_with_no_result(administrator):
    match, other = move(start()), start(names=("east", "west"))
    found = administrator.get("/admin/matches/match/", {"q": " SOUTH "}).text
    assert match.code in found
    assert other.code not in found
    assert match.code in administrator.get("/admin/matches/match/", {"q": match.code}).text

    action = {"action": "end_matches", "_selected_action": match.pk}
    administrator.post("/admin/matches/match/", action)
    assert [seat.result for seat in fresh(match).seated] == ["none", "none"]
    assert "staff ended the match" in administrator.get(match.get_absolute_url()).text
    assert Match.objects.get(ended_at=None) == other


def test_the_admin_cannot_be_asked_about_hidden_cards(administrator):
    match = start("yellowhouse")
    page = administrator.get(f"/admin/matches/match/{match.pk}/change/").text
    assert match.code in page
    assert "hands" not in page
    assert match.events.get().text not in page
    for lookup in ("snapshot__contains", "events__text__startswith"):
        assert administrator.get("/admin/matches/match/", {lookup: "M"}).status_code == 400


def test_an_ending_whose_filing_fails_stands_and_is_filed_once_by_the_worker(monkeypatch, time):
    match = start()
    with monkeypatch.context() as broken:
        broken.setattr("boardgames.history.ledger.entries_of", None)
        assert finishing.resign(match.code, match.seated[0].user).over
    assert not Tally.objects.exists()
    time.passes(2)
    for _ in range(2):
        due.file_endings(timezone.now())
    assert Tally.objects.get(user=match.seated[1].user, against=ANYONE).wins == 1


def test_matches_with_bots_do_not_mend_reliability():
    for match in (start(), open_table(bots=(1,))):
        finishing.resign(match.code, player("north"))
    assert reliability_of(player("north").pk) == Reliability(matches=1, walked_away=1)
