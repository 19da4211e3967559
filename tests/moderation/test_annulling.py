import pytest
from django.utils import timezone

from boardgames.matches import finishing
from boardgames.matches.models import Match
from boardgames.matches.pace import Pace
from boardgames.moderation import annulling, due
from boardgames.moderation.models import Case, Sanction
from boardgames.moderation.pages import case_views, dossier
from boardgames.privacy.deleting import delete_account
from boardgames.ratings.models import Rating
from tests.moderation.desk import act, appeal, case_path, give, report, undo
from tests.playing import client_of, fresh, move, player, start


def rated_match(opponent="north"):
    return move(move(start(names=[opponent, "south"], rated=True, pace=Pace(days=3))))


def win(opponent="north"):
    match = rated_match(opponent)
    finishing.resign(match.code, player(opponent))
    return match


def annul_since(moderator, day=None):
    return act(moderator, "annul-since", since=day or timezone.localdate().isoformat())


def annulled():
    return list(Match.objects.filter(annulled=True).order_by("pk"))


def points():
    return {rating.user.username: rating.points for rating in Rating.objects.all()}


def news_of(name):
    return [notice.kind for notice in player(name).notifications.unread()]


def test_every_match_can_be_reached_and_names_its_opponent_and_stakes(mod, monkeypatch, time):
    monkeypatch.setattr(dossier, "LATEST_SHOWN", 1)
    monkeypatch.setattr(case_views, "_MATCHES_A_PAGE", 1)
    oldest = win("east")
    time.passes(60)
    win()
    desk, path = client_of(mod), f"{case_path()}matches/"
    case = desk.get(case_path()).text
    assert (oldest.code in case, path in case) == (False, True)
    page = desk.get(f"{path}?page=2").text
    assert "Soluna against east" in page
    assert "Rated" in page
    assert f"annul/?match={oldest.code}" in page


def test_all_results_since_a_day_are_annulled_and_put_back_in_one_step(mod, time):
    win()
    before = points()
    time.passes(days=2)
    later, in_play = [win(), win()], rated_match()
    after = points()
    assert annul_since(mod).status_code == 302
    assert (annulled(), points(), fresh(in_play).status) == (later, before, "playing")
    assert news_of("north").count("annulled") == 2
    assert "2 matches annulled" in client_of("south").get("/standing/").text
    undo(mod, Sanction.objects.get())
    assert (annulled(), points()) == ([], after)


def test_the_worker_finishes_a_long_annulment_and_its_undoing(mod, monkeypatch):
    monkeypatch.setattr(annulling, "_AT_ONCE", 1)
    matches = [win(), win(), win()]
    annul_since(mod)
    assert annulled() == matches[2:]
    due.finish_annulling(timezone.now())
    assert annulled() == matches
    undo(mod, Sanction.objects.get())
    due.finish_annulling(timezone.now())
    assert annulled() == []


def test_annulling_in_bulk_leaves_other_decisions_and_the_moderators_own_matches(mod):
    earlier, _own, other = win(), win("warden"), win()
    give(mod, "annul", query=f"match={earlier.code}")
    annul_since(mod)
    assert annulled() == [earlier, other]
    undo(mod, Sanction.objects.first())
    assert annulled() == [earlier]


@pytest.mark.parametrize(
    ("day", "status"), [("0001-01-01", 422), ("9999-12-31", 422), ("soon", 422), (None, 409)]
)
def test_a_day_that_cannot_be_used_is_refused(mod, day, status):
    assert annul_since(mod, day).status_code == status
    assert not Sanction.objects.exists()


def test_amends_for_a_wrong_ban_count_against_nobody(mod):
    match = rated_match()
    report()
    undo(mod, give(mod, "ban"))
    south = client_of("south")
    for path in ("/standing/", "/notifications/"):
        south.get(path)
    give(mod, "annul", query=f"match={match.code}", stock="amends", reason="", close="on")
    assert news_of("south") == ["annulled"]
    assert south.get("/").status_code == 200
    assert "It does not count against you." in south.get("/standing/").text
    assert "0 sanctions on record" in client_of(mod).get(case_path()).text
    assert not Case.objects.get().upheld


def test_both_players_are_told_each_time_that_their_ratings_move(mod):
    match = win()

    def told():
        news = [news_of(name) for name in ("north", "south")]
        for name in ("north", "south"):
            client_of(name).get("/notifications/")
        return news

    told()
    for _ in range(2):
        sanction = give(mod, "annul", query=f"match={match.code}")
        assert told() == [["annulled"]] * 2
        undo(mod, sanction)
        assert told() == [["restored"]] * 2


def test_an_annulment_can_be_appealed(mod):
    sanction = give(mod, "annul", query=f"match={win().code}")
    assert f"/standing/{sanction.pk}/appeal/" in client_of("south").get("/standing/").text
    assert appeal(sanction).status_code == 302


def test_deleting_the_account_does_not_save_a_cheats_results(mod):
    match, number = win(), player("south").pk
    delete_account(player("south"))
    fields = {"since": timezone.localdate().isoformat(), "reason": "Cheating."}
    client_of(mod).post(f"/moderation/players/{number}/annul-since/", fields)
    assert (annulled(), points()["north"]) == ([match], 1500)
