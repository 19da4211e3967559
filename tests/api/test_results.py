"""Profiles, histories, records, reviews, leaderboards and tournaments say what their pages say."""

from datetime import timedelta

import pytest
from django.utils import timezone

from boardgames.history import paging
from boardgames.matches import annulling, finishing, presence
from boardgames.matches.models import Presence
from boardgames.privacy import deleting
from boardgames.ratings.models import PROVISIONAL_MATCHES, Rating
from boardgames.reviews.models import Judgement
from boardgames.schedule import pools
from tests.api.programs import Program, answer, described, refusal
from tests.playing import bot_account, fresh, move, player, start
from tests.reviews.conftest import work
from tests.tournaments import events

pytestmark = pytest.mark.django_db(transaction=True)


def _lost_by_south(**terms):
    match = move(move(start(**terms)))
    finishing.resign(match.code, player("south"))
    return fresh(match)


def _history(program, name="north", **query):
    return answer(program.get(f"players/{name}/matches", **query))


def test_a_profile_has_ratings_tallies_and_the_matches_that_its_reader_may_find(north, south):
    _lost_by_south(rated=True)
    public, link_only = start(), start(listed=False)
    profile = answer(south.get("players/NORTH"))
    [soluna] = profile["games"]
    assert soluna["rating"] == Rating.objects.get(user=north.player).points
    assert soluna["against_people"] == {"wins": 1, "shared": 0, "losses": 0}
    assert (profile["name"], profile["playing"]) == ("north", [public.code])
    assert answer(north.get("players/north"))["playing"] == [link_only.code, public.code]
    bot_account("robby", "north")
    assert answer(south.get("players/robby"))["owner"] == "north"
    assert refusal(south.get("players/nobody")) == (404, "no_such_player")


def test_only_the_bots_that_are_online_are_listed(north):
    online, _away = bot_account("robby"), bot_account("marvin")
    soon = timezone.now() + timedelta(minutes=1)
    Presence.objects.create(user=online, place=presence.ELSEWHERE, until=soon)
    assert answer(north.get("bots"))["bots"] == [{"name": "robby", "owner": "maker"}]


def test_a_history_is_paged_and_searched_and_keeps_link_only_matches_to_its_player(north, south):
    played = [_lost_by_south(listed=listed).code for listed in (True, False, True)]
    assert [match["id"] for match in _history(south)["matches"]] == played[::-2]
    assert not _history(north, result="loss")["matches"]
    assert refusal(north.get("players/north/matches", since="soon")) == (422, "bad_field")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(paging.page_of, "__defaults__", (None, None, 2, False))
        first = _history(north)
        second = _history(north, before=first["older"])
    assert [match["id"] for match in first["matches"] + second["matches"]] == played[::-1]
    assert second["older"] is None


def test_an_annulled_match_counts_for_nobody_and_a_deleted_player_has_no_name(north, south):
    match = _lost_by_south(rated=True)
    [won] = _history(north)["matches"]
    assert (won["rated"], won["ending"], won["seats"][0]["counts_as"]) == (True, "resigned", "win")
    assert won["seats"][0]["rating_change"] > 0
    annulling.set_annulled(match.code, True)
    deleting.delete_account(south.player)
    [struck] = _history(north)["matches"]
    assert (struck["rated"], struck["annulled"]) == (False, True)
    assert {(s["counts_as"], s["rating_change"]) for s in struck["seats"]} == {("none", None)}
    assert answer(north.get(f"matches/{match.code}"))["winners"] == []
    for route in (f"matches/{match.code}", f"matches/{match.code}/record", "players/north/matches"):
        assert "south" not in north.get(route).text
    assert refusal(north.get("players/south")) == (404, "no_such_player")


def test_a_record_is_the_pages_own_and_waits_for_the_end(north, client):
    for part in ("record", "review"):
        assert refusal(north.get(f"matches/{start().code}/{part}")) == (409, "not_over")
    code = _lost_by_south().code
    record = answer(north.get(f"matches/{code}/record"))
    assert record == client.get(f"/matches/{code}/record.json").json()


def test_the_reference_has_every_key_of_a_bots_record(north):
    robby = Program(bot_account())
    code = answer(north.post("tables", game="soluna", opponent="robby"))["id"]
    for action in ("join", "resign"):
        answer(robby.post(f"matches/{code}/{action}"))
    record = answer(robby.get(f"matches/{code}/record"))
    assert record["bot_accounts"] == [1]
    assert record.keys() <= described()["components"]["schemas"]["RecordJson"]["properties"].keys()


def test_asking_for_a_review_has_it_made(north, monkeypatch):
    monkeypatch.setattr(pools.background, "submit", events.here_and_now)
    match = _lost_by_south()
    assert answer(north.get(f"matches/{match.code}/review"))["status"] == "pending"
    work()
    review = answer(north.get(f"matches/{match.code}/review"))
    assert (review["status"], review["stake"], len(review["accuracy"])) == ("done", "round", 2)
    played = list(match.events.exclude(seat=None).values_list("number", "text"))
    assert [(judged["event"], judged["move"]) for judged in review["moves"]] == played
    assert review["moves"][0]["chance_before"] == Judgement.objects.first().before


def test_a_leaderboard_has_those_whose_rating_is_settled(north):
    _lost_by_south(rated=True)
    assert answer(north.get("games/soluna/leaderboard"))["leaders"] == []
    Rating.objects.update(matches=PROVISIONAL_MATCHES)
    leaders = answer(north.get("games/soluna/leaderboard"))["leaders"]
    assert [(one["place"], one["name"]) for one in leaders] == [(1, "north"), (2, "south")]
    assert refusal(north.get("games/chess/leaderboard")) == (404, "no_such_game")


def test_a_bot_finds_enters_and_leaves_a_tournament_that_admits_it(north):
    robby = Program(bot_account())
    admitting, closed = events.Event(2, bots="admitted"), events.Event(0)
    events.Event(0, visibility="link")
    listed = answer(robby.get("tournaments", status="open"))["tournaments"]
    assert {one["id"]: one["bots"] for one in listed} == {
        admitting.code: "admitted",
        closed.code: "none",
    }
    for program in (robby, north):
        refused = program.post(f"tournaments/{closed.code}/join")
        assert refusal(refused) == (403, "closed_to_programs")
    assert answer(robby.post(f"tournaments/{admitting.code}/join"))["entry"] == "present"
    standings = answer(robby.get(f"tournaments/{admitting.code}/standings"))
    assert standings == admitting.json
    assert [row["player"] for row in standings["standings"] if row["bot"]] == ["robby"]
    assert answer(robby.post(f"tournaments/{admitting.code}/withdraw"))["entry"] == "withdrawn"
