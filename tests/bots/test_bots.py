import pytest

from boardgames.accounts.models import Policy, User
from boardgames.bots import practice
from boardgames.lobby import rematches, tables
from boardgames.matches import finishing
from boardgames.matches.models import Match, Status
from boardgames.matches.scene import version_of
from boardgames.matches.storage import snapshots
from boardgames.matches.storage.records import record_of
from games.thinking import Question
from tests.games.random_play import every_table
from tests.playing import client_of, fresh, legal_moves, move, open_table, play_out, player, start

pytestmark = pytest.mark.django_db


@pytest.fixture
def against_a_bot(bots_think):
    def begin(slug="soluna", **terms):
        match = open_table(slug, bots=(1,), **terms)
        bots_think()
        return fresh(match)

    return begin


@every_table
def test_a_visitor_plays_bots_to_the_end_with_no_sign_up(game, seats, client, bots_think):
    client.post(f"/games/{game.slug}/tables/", {"bot": "1", "seats": seats, "rated": "on"})
    match = Match.objects.get()
    while match.status == Status.PLAYING:
        if 0 in match.to_move:
            move(match, seat=0)
        bots_think()
        match = fresh(match)
    assert record_of(match).end().over
    assert (match.rated, match.seated[0].user.is_guest) == (False, True)
    assert len({seat.name for seat in match.seated}) == seats


def test_without_guests_a_visitor_is_sent_to_log_in(client):
    Policy(guests_allowed=False).save()
    assert "login" in client.post("/games/soluna/tables/", {"bot": "1"}).url


@pytest.mark.parametrize("level", ["0", "5", "strong"])
def test_a_wrong_level_is_named(client, level):
    response = client.post("/games/soluna/tables/", {"bot": level})
    assert (response.status_code, "1, 2, 3, 4" in response.text) == (422, True)
    assert not User.objects.exists()


def test_a_bot_is_given_only_its_own_view():
    match = start("yellowhouse")
    question = Question.of(snapshots.position_of(match), 1, 4, 0)
    assert question.view.hands[0] is None


def test_bots_of_one_level_are_lettered_in_the_order_of_their_seats():
    match = open_table("teatime", seats=4)
    for level in (1, 3, 1):
        tables.add_bot(match.code, player("north"), level)
    assert [seat.name for seat in fresh(match).seated] == ["north", "Bot-1a", "Bot-3", "Bot-1b"]


def test_the_host_fills_any_seats_with_bots_and_people_then_get_no_aids():
    match = open_table("teatime", seats=4)
    url = match.get_absolute_url()
    assert client_of("south").post(f"{url}add-bot/", {"bot": 2}).status_code == 403
    client_of("north").post(f"{url}add-bot/", {"bot": 2})
    tables.join(match.code, player("south"))
    client_of("north").post(f"{url}add-bot/", {"bot": 4})
    assert [seat.name for seat in fresh(match).seated] == ["north", "Bot-2", "south", "Bot-4"]
    for aid in ("hint", "take-back"):
        assert client_of("north").post(f"{url}{aid}/").status_code == 403
    assert 'id="hint"' not in client_of("north").get(url).text


def test_a_takeback_restores_the_position_and_voids_every_version(against_a_bot, bots_think):
    before = against_a_bot()
    move(fresh(before))
    bots_think()
    facing = {"facing": version_of(fresh(before), 0)}
    url = f"{before.get_absolute_url()}take-back/"
    assert [client_of("north").post(url, facing).status_code for _ in range(2)] == [302, 409]
    after = fresh(before)
    assert (after.snapshot, after.events.count()) == (before.snapshot, before.event_count)
    assert version_of(after, 0) != version_of(before, 0)
    assert move(after).event_count == before.event_count + 1


def test_a_takeback_voids_the_move_of_a_bot_that_is_thinking(against_a_bot, bots_think):
    match = against_a_bot()
    move(fresh(match))
    bots_think(rounds=1)
    practice.take_back(match.code, player("north"))
    bots_think()
    assert fresh(match).event_count == match.event_count


def test_a_hint_is_a_legal_move_that_only_its_asker_sees(against_a_bot, bots_think, client):
    match = against_a_bot()
    url = match.get_absolute_url()
    client_of("north").post(f"{url}hint/")
    bots_think()
    [hint] = fresh(match).hints.values()
    assert hint in legal_moves(match, 0)
    assert "Hint:" in client_of("north").get(url).text
    assert "hint" not in client.get(url).text


def test_trying_again_copies_the_first_events_into_a_practice_match(client, bots_think):
    original = play_out(start())
    url = client.post(f"{original.get_absolute_url()}try-again/", {"event": 4}).url
    again = Match.objects.exclude(pk=original.pk).get()
    assert url == again.get_absolute_url()
    assert record_of(again).events == record_of(original).events[:4]
    assert again.seated[again.to_move[0]].user.is_guest
    assert client.post(f"{url}take-back/").status_code == 409
    move(again)
    bots_think()
    assert fresh(again).event_count >= 6


@pytest.mark.parametrize("fields", [{}, {"event": 9999}, {"event": 2, "seat": 7}, {"event": "x"}])
def test_trying_again_needs_a_position(fields):
    url = f"{play_out(start(options={'rounds_to_win': 1})).get_absolute_url()}try-again/"
    assert client_of("north").post(url, fields).status_code == 422


def test_a_match_in_play_cannot_be_tried_again():
    url = f"{start('yellowhouse').get_absolute_url()}try-again/"
    assert client_of("north").post(url, {"event": 1}).status_code == 409


def test_a_rematch_against_a_bot_starts_at_once(against_a_bot):
    match = against_a_bot()
    finishing.resign(match.code, player("north"))
    assert rematches.ask(match.code, player("north")).names == ("north", "Bot-1")
    assert fresh(match).rematch.status == Status.PLAYING
    assert not fresh(match).seated[0].walked_away
