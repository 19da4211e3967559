import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.utils import timezone

from boardgames.accounts import due
from boardgames.accounts.models import FOR_GOOD, User
from boardgames.history.models import Entry, Tally
from boardgames.matches.models import Ending, Result, Status
from boardgames.matches.storage.records import record_of
from boardgames.privacy import relations
from boardgames.ratings.models import Rating
from tests.accounts.visiting import PASSWORD, log_in, logged_in_as, refusals, sign_up
from tests.playing import client_of, fresh

DELETE = "/privacy/delete/"


def delete(player, password=PASSWORD):
    return client_of(player).post(DELETE, {"password": password})


def is_deleted(player):
    return User.objects.get(pk=player.pk).deleted_at is not None


def tables_that_hold(*words):
    return {
        (model._meta.label, word)
        for model in apps.get_models(include_auto_created=True)
        for word in words
        if word.lower() in str(list(model._base_manager.values_list())).lower()
    }


def test_no_table_holds_the_players_names_address_or_words_afterwards(life):
    traces = (
        "Zelda",
        "Rudeword",
        "hyrule",
        "Tokyo",
        "my own words",
        "my appeal",
        "my report",
        life.key,
    )
    assert {word for _table, word in tables_that_hold(*traces)} == set(traces)
    delete(life.zelda)
    assert tables_that_hold(*traces) == set()
    for model, column in [*relations.DELETED, *relations.CLEARED]:
        assert not model._base_manager.filter(**{column: life.zelda}).exists()
    others = {table for table, _word in tables_that_hold("an answer")}
    assert others == {"chat.Message", "moderation.Report"}


def test_the_opponent_keeps_their_history_record_and_rating(life):
    def standing():
        own = {"user": life.south, "slug": "soluna"}
        return [list(model.objects.filter(**own).values()) for model in (Entry, Tally, Rating)]

    before, events = standing(), record_of(life.over).events
    assert all(before)
    delete(life.zelda)
    assert standing() == before
    record, name = record_of(fresh(life.over)), f"deleted-{life.zelda.pk}"
    assert (record.events, set(record.players)) == (events, {name, "south"})
    south = client_of(life.south)
    for path in (f"/players/south/matches/?opponent={name}", life.over.get_absolute_url()):
        assert name in south.get(path).text


def test_matches_in_play_are_forfeited_and_tables_closed(life):
    assert "You forfeit 1 match in play." in client_of(life.zelda).get(DELETE).text
    delete(life.zelda)
    match = fresh(life.in_play)
    assert (match.ending, match.seat_of(life.south).result) == (Ending.FORFEITED, Result.WIN)
    assert fresh(life.waiting).status == Status.CANCELLED


def test_every_session_goes_and_the_name_is_free(life, client):
    elsewhere, _unused, south = map(client_of, [life.zelda, life.zelda, life.south])
    delete(life.zelda)
    assert logged_in_as(elsewhere) is None
    due.erase_sessions_of_the_deleted(timezone.now())
    assert (Session.objects.count(), logged_in_as(south)) == (1, "south")
    log_in(client, f"deleted-{life.zelda.pk}")
    assert logged_in_as(client) is None
    sign_up(client, "Zelda")
    assert logged_in_as(client) == "Zelda"


def test_a_deleted_player_has_a_plain_profile_and_is_on_no_list(life, client):
    Rating.objects.update(matches=20)
    assert "Zelda" in client.get("/leaderboards/").text
    delete(life.zelda)
    name = f"deleted-{life.zelda.pk}"
    assert "has deleted their account" in client.get(f"/players/{name}/").text
    for path in ("Zelda", f"deleted-{life.south.pk}", f"deleted-{'9' * 40}"):
        assert client.get(f"/players/{path}/").status_code == 404
    for viewer, path in [
        (life.south, "/leaderboards/"),
        (life.south, "/online/"),
        (life.reporter, "/blocks/"),
        (life.staff, "/admin/accounts/user/"),
    ]:
        page = client_of(viewer).get(path)
        assert (page.status_code, name in page.text) == (200, False), path


def test_it_takes_the_right_password_and_limits_guesses(db):
    player = User.objects.create_user("Zelda", password=PASSWORD)
    for _guess in range(10):
        assert refusals(delete(player, "wrong"), "password") == ["incorrect_password"]
    assert refusals(delete(player), "password") == ["too_many_login_attempts"]
    assert not is_deleted(player)


def test_a_guest_confirms_with_their_name(db):
    guest = User.objects.create_user("Otter", is_guest=True)
    assert refusals(client_of(guest).post(DELETE, {"name": "Owl"}), "name") == ["other_name"]
    client_of(guest).post(DELETE, {"name": " otter"})
    assert is_deleted(guest)


@pytest.mark.parametrize("standing", [{"banned_until": FOR_GOOD}, {"must_rename": True}])
def test_a_sanctioned_player_can_download_and_delete(db, standing):
    player = User.objects.create_user("Zelda", password=PASSWORD, **standing)
    assert client_of(player).post("/privacy/download/").streaming
    delete(player)
    assert is_deleted(player)


def test_the_last_administrator_cannot(db):
    first, second = (
        User.objects.create_superuser(name, password=PASSWORD) for name in ("Al", "Bo")
    )
    User.objects.create_superuser("Cy", is_active=False)
    delete(first)
    assert "only administrator" in delete(second).text
    assert (is_deleted(first), is_deleted(second)) == (True, False)
