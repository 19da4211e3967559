import pytest
from django.db import connection
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext
from django.urls import resolve, reverse

from boardgames.accounts import guests
from boardgames.accounts.models import User
from boardgames.audit.models import Entry
from boardgames.chat import talking
from boardgames.matches import finishing
from boardgames.matches.pace import Pace
from boardgames.moderation.middleware import ALWAYS_OPEN, StandingMiddleware
from boardgames.moderation.models import Case, Report, Sanction
from boardgames.ratings.models import Rating
from tests.moderation.desk import act, answer, appeal, case_path, give, report, undo
from tests.playing import HTMX, client_of, fresh, move, open_table, player, start

TIMED = [("mute", "is_muted"), ("bar", "is_barred"), ("ban", "is_banned")]


@pytest.mark.parametrize(("kind", "flag"), TIMED)
def test_a_timed_sanction_lapses_by_itself(mod, time, kind, flag):
    give(mod, kind)
    time.passes(minutes=59)
    assert getattr(player("south"), flag)
    time.passes(minutes=1)
    assert not getattr(player("south"), flag)


@pytest.mark.parametrize(("kind", "flag"), TIMED)
def test_undoing_one_of_two_sanctions_leaves_the_other(mod, time, kind, flag):
    for_good = give(mod, kind, hours="ever")
    time.passes(days=900)
    give(mod, kind, hours="1")
    time.passes(hours=2)
    assert getattr(player("south"), flag)
    give(mod, kind, hours="24")
    undo(mod, for_good)
    assert getattr(player("south"), flag)
    time.passes(hours=24)
    assert not getattr(player("south"), flag)
    assert undo(mod, for_good).status_code == 409
    assert [entry.action for entry in Entry.objects.order_by("pk")] == [kind] * 3 + ["undo"]


@pytest.mark.parametrize(
    "fields", [{"reason": " "}, {"reason": "a\0"}, {"reason": "a" * 1001}, {"hours": "9" * 30}]
)
def test_a_sanction_needs_a_sound_reason_and_length(mod, fields):
    assert act(mod, "mute", **fields).status_code == 422
    assert not Sanction.objects.exists()


def test_a_double_tap_gives_one_sanction(mod):
    give(mod, "warn")
    assert act(mod, "warn").status_code == 409


def test_a_warning_is_put_before_the_next_page_once_and_silences_nobody(mod):
    give(mod, "warn", stock="spam", reason="Stop it.")
    south = client_of("south")
    assert not player("south").is_muted
    page = south.get("/", follow=True)
    assert page.redirect_chain == [("/standing/?next=%2F", 302)]
    assert "Spam or advertising. Stop it." in page.text
    assert "I have read this" in page.text
    assert "warden" not in page.text
    assert south.get("/").status_code == 200


def test_a_player_at_the_table_is_told_there(mod):
    match = start()
    give(mod, "mute", reason="<b>Rude</b>")
    page = client_of("south").get(match.get_absolute_url())
    assert "&lt;b&gt;Rude&lt;/b&gt;" in page.text
    assert "Until March 29, 2030, 1 p.m. (UTC)." in page.text
    assert '<a href="/standing/">Read more or appeal' in page.text


def test_the_middleware_asks_nothing_about_a_player_in_good_standing(mod):
    request = RequestFactory().get("/")
    request.user, request.resolver_match = player("south"), resolve("/")
    with CaptureQueriesContext(connection) as queries:
        assert StandingMiddleware(None).process_view(request) is None
    assert len(queries) == 0


def test_a_hidden_message_can_be_shown_again(mod):
    message = talking.say(start().code, player("south"), "You fool")
    sanction = give(mod, "hide", query=f"message={message.pk}")
    chat = f"{message.match.get_absolute_url()}"
    assert "You fool" not in client_of("north").get(chat).text
    assert act(mod, "hide", query=f"message={message.pk}").status_code == 409
    assert act(mod, "hide", "north", query=f"message={message.pk}").status_code == 404
    undo(mod, sanction)
    assert "You fool" in client_of("north").get(chat).text


def test_a_bar_clears_waiting_tables_and_lets_matches_finish(mod):
    match, table = start(), open_table(host="south")
    give(mod, "bar")
    assert (fresh(match).status, fresh(table).status) == ("playing", "cancelled")


def test_a_ban_gives_the_opponent_the_win(mod):
    match = start()
    give(mod, "ban")
    results = {seat.name: seat.result for seat in fresh(match).seated}
    assert results == {"north": "win", "south": "loss"}


def test_a_banned_player_is_confined_but_can_appeal(mod):
    ban = give(mod, "ban", hours="ever")
    south = client_of("south")
    for page in (south.get("/"), south.post("/games/soluna/tables/"), south.get("/report/")):
        assert page.status_code == 403
        assert "Rude." in page.text
        assert "Permanent." in page.text
    fragment = south.get("/", headers=HTMX)
    assert (fragment.status_code, fragment["HX-Redirect"]) == (403, "/standing/")
    for path in ("/standing/", "/conduct/", "/accounts/preferences/", "/accounts/logout/"):
        assert south.get(path).status_code == 200
    for route in ("privacy:download", "privacy:delete"):
        assert south.get(reverse(route)).status_code in (200, 302, 405)
    assert appeal(ban).status_code == 302


def test_every_route_left_open_exists():
    needs = {"moderation:appeal": [1], "notifications:unsubscribe": ["a"]}
    for name in ALWAYS_OPEN:
        assert resolve(reverse(name, args=needs.get(name))).view_name == name


def test_the_django_admin_is_closed_to_a_banned_administrator(mod):
    give(mod, "ban")
    User.objects.named("south").update(is_staff=True, is_superuser=True)
    assert client_of("south").get("/admin/").status_code == 403


def test_a_removed_name_goes_at_once_but_logs_in_until_another_is_chosen(mod):
    south = User.objects.create_user("Nasty", password="seven discs at dusk")
    sanction = give(mod, "rename", "Nasty")
    south.refresh_from_db()
    assert south.username.startswith("Player-")
    client, login = Client(), {"login": "nasty", "password": "seven discs at dusk"}
    assert client.post("/accounts/login/", {**login, "password": "wrong"}).status_code == 200
    page = client.post("/accounts/login/", login, follow=True)
    assert page.redirect_chain[-1] == ("/standing/name/?next=%2F", 302)
    for refused in ("NAS-TY", "warden", "admin", "a b"):
        assert client.post("/standing/name/", {"name": refused}).status_code == 422
    assert client.post("/standing/name/?next=//else.example", {"name": "Nice"}).url == "/"
    assert client.get("/").status_code == 200
    assert player("Nice") == south
    assert Client().post("/accounts/login/", login).status_code == 200
    undo(mod, sanction)
    assert player("Nice") == south
    assert not User.objects.named("Nasty").exists()


def test_undoing_a_removal_gives_the_name_back_if_no_other_was_chosen(mod):
    south = player("south")
    undo(mod, give(mod, "rename"))
    assert User.objects.named("south").get() == south
    assert not player("south").must_rename


def test_an_ended_match_has_no_result_and_cannot_be_resumed(mod):
    match = start()
    sanction = give(mod, "stop", query=f"match={match.code}")
    assert [seat.result for seat in fresh(match).seated] == ["none", "none"]
    assert undo(mod, sanction).status_code == 422
    assert act(mod, "stop", query=f"match={match.code}").status_code == 409


def test_annulling_takes_back_the_ratings_and_undoing_restores_them(mod):
    match = start(rated=True, pace=Pace(days=3))
    match = move(move(match))
    finishing.resign(match.code, player("north"))

    def ratings():
        return {rating.user.username: rating.points for rating in Rating.objects.all()}

    won = ratings()
    sanction = give(mod, "annul", query=f"match={match.code}")
    assert fresh(match).annulled
    assert won["south"] > won["north"]
    assert ratings() == {"north": 1500, "south": 1500}
    undo(mod, sanction)
    assert ratings() == won


def test_who_may_act_on_whom(mod, second_mod, administrator):
    User.objects.create_user("heir", is_superuser=True)
    for actor, name in [
        (mod, "warden"), (mod, "keeper"), (mod, "owner"), (administrator, "owner"),
        (administrator, "heir"), ("north", "south"),
    ]:  # fmt: skip
        assert act(actor, "mute", name).status_code == 403
    assert client_of(mod).get(case_path("keeper")).status_code == 403
    assert not Sanction.objects.exists()
    sanction = give(administrator, "mute", "keeper")
    assert undo(mod, sanction).status_code == undo(second_mod, sanction).status_code == 403


def test_a_party_to_the_quarrel_stands_aside_where_someone_else_can_decide(mod):
    report(by=mod, query=f"player={player('south')}")
    give(mod, "warn")
    User.objects.create_user("keeper", is_moderator=True)
    assert act(mod, "mute").status_code == 403
    start(names=["warden", "east"])
    assert act(mod, "ban", "east").status_code == 403


def test_nobody_annuls_a_match_of_their_own(mod):
    match = start(names=["warden", "south"])
    finishing.resign(match.code, mod)
    assert act(mod, "annul", query=f"match={match.code}").status_code == 403


def test_an_appeal_is_made_once_and_heard_by_another_moderator(mod, second_mod):
    sanction = give(mod, "ban")
    assert client_of("north").get(f"/standing/{sanction.pk}/appeal/").status_code == 404
    appeal(sanction)
    assert appeal(sanction).status_code == 409
    assert answer(mod, sanction, "refuse").status_code == 403
    assert answer(second_mod, sanction, "grant").status_code == 302
    assert not player("south").is_banned
    assert answer(second_mod, sanction, "refuse").status_code == 409
    assert "Your appeal was granted." in client_of("south").get("/notifications/").text


def test_a_lone_moderator_hears_the_appeal_and_a_refusal_stands(mod):
    sanction = give(mod, "ban")
    appeal(sanction)
    assert answer(mod, sanction, "refuse").status_code == 302
    assert answer(mod, sanction, "grant").status_code == 409
    assert player("south").is_banned
    assert "So be it." in client_of("south").get("/standing/").text


def test_a_guest_brings_a_sanction_along_for_a_week_at_most_but_not_a_removed_name(mod, time):
    guest = User.objects.create_user("visitor", is_guest=True)
    report(query="player=visitor")
    report(query=f"player={player('south')}")
    give(mod, "bar", "visitor", hours="ever")
    give(mod, "rename", "visitor")
    guests.merge(guest, player("south"))
    assert not User.objects.filter(is_guest=True).exists()
    assert (player("south").is_barred, player("south").must_rename) == (True, False)
    assert (Case.objects.count(), Report.objects.count()) == (1, 2)
    assert "A former guest" in client_of(mod).get("/moderation/log/").text
    time.passes(days=7)
    assert not player("south").is_barred


def test_a_guest_with_a_record_can_be_deleted(mod):
    guest = User.objects.create_user("visitor", is_guest=True)
    player("south")
    report(by=guest)
    report(query="player=visitor")
    appeal(give(mod, "mute", "visitor"))
    guest.delete()
    assert Report.objects.get().reporter is None
