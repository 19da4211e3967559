"""One decision for one matter, and never by a party to it."""

import html
import re

import pytest

from boardgames.accounts.models import Policy, User
from boardgames.administration import players
from boardgames.audit.models import Entry
from boardgames.chat import talking
from boardgames.matches import finishing
from boardgames.moderation.models import Appeal, Case, Sanction
from tests.moderation.desk import act, answer, appeal, case_path, give, report, undo
from tests.playing import at_once, client_of, player, start

MUTE = {"hours": "24", "reason": "Rude."}


def link_to(kind, desk):
    """As the case's page has it now."""
    return html.unescape(re.search(rf'href="([^"]+/{kind}/[^"]*)"', desk.get(case_path()).text)[1])


@pytest.fixture
def reported(mod, second_mod):
    player("south")
    report()


@pytest.mark.parametrize("second", ["mute", "ban"])
@pytest.mark.parametrize("closing", [{}, {"close": "on"}])
def test_the_second_moderator_is_told_that_it_is_decided(
    mod, second_mod, reported, time, closing, second
):
    first, late = client_of(mod), client_of(second_mod)
    path = link_to(second, late)
    first.post(link_to("mute", first), MUTE | closing)
    time.passes(hours=1)
    refused = late.post(path, MUTE)
    assert (refused.status_code, "warden has already decided" in refused.text) == (409, True)
    assert "warden has already decided" in late.get(path, follow=True).text
    assert Sanction.objects.count() == 1


def test_a_dismissed_case_is_decided_too(mod, second_mod, reported):
    late = client_of(second_mod)
    path = link_to("mute", late)
    act(mod, "close")
    assert "already decided and closed" in late.post(path, MUTE).text
    assert not Sanction.objects.exists()


def test_a_moderator_who_has_seen_the_decision_can_add_to_it(mod, second_mod, reported):
    give(mod, "mute", close="on")
    desk = client_of(second_mod)
    assert desk.post(link_to("mute", desk), MUTE | {"reason": "Worse."}).status_code == 302


def test_an_old_tab_does_not_repeat_the_moderators_own_sanction(mod, reported, time):
    desk = client_of(mod)
    path = link_to("mute", desk)
    desk.post(path, MUTE)
    time.passes(minutes=5)
    assert desk.post(path, MUTE).status_code == 409


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("with_a_case", [True, False])
def test_two_mutes_at_once_give_one_sanction(mod, second_mod, with_a_case):
    player("south")
    if with_a_case:
        report()
    path, desks = f"{case_path()}mute/", [client_of(mod), client_of(second_mod)]
    answers = at_once(
        *(lambda one=one: one.post(path, MUTE | {"reason": str(id(one))}) for one in desks)
    )
    assert sorted(one.status_code for one in answers) == [302, 409]
    assert Sanction.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_of_two_answers_to_an_appeal_at_once_one_counts(mod, second_mod, administrator):
    sanction = give(administrator, "mute")
    appeal(sanction)
    path = f"/moderation/appeals/{sanction.appeal.pk}/"
    first, second = client_of(mod), client_of(second_mod)
    granted, refused = at_once(
        lambda: first.post(path, {"verdict": "grant", "reason": "Yes."}),
        lambda: second.post(path, {"verdict": "refuse", "reason": "No."}),
    )
    assert {granted.status_code, refused.status_code} == {302, 409}
    assert Appeal.objects.get().granted == (granted.status_code == 302) != player("south").is_muted


def test_the_reporter_stands_aside_from_the_appeal_of_a_closed_case(mod, second_mod):
    player("south")
    report(mod)
    sanction = give(second_mod, "mute", close="on")
    appeal(sanction)
    assert answer(mod, sanction, "refuse").status_code == 403
    assert undo(mod, sanction).status_code == 403
    assert not mod.notifications.filter(kind="appeal-waits").exists()
    assert answer(second_mod, sanction, "refuse").status_code == 302


def test_a_third_moderator_hears_the_appeal_before_either(mod, second_mod, administrator):
    player("south")
    report(mod)
    sanction = give(second_mod, "mute", close="on")
    appeal(sanction)
    codes = [answer(one, sanction, "grant").status_code for one in (mod, second_mod, administrator)]
    assert codes == [403, 403, 302]


def test_a_moderator_who_sat_at_the_reported_table_stands_aside(mod, second_mod):
    Policy(watched_words="fool").save()
    match = start(names=["warden", "south"])
    talking.say(match.code, player("south"), "You fool")
    finishing.resign(match.code, mod)
    assert act(mod, "mute").status_code == 403
    give(second_mod, "mute")


def test_a_moderator_who_reports_the_player_gives_up_their_claim(mod, second_mod, reported):
    client_of(mod).post(f"{case_path()}claim/")
    report(mod)
    give(second_mod, "mute")


@pytest.mark.parametrize("way", ["dismissed", "banned", "deactivated"])
def test_a_moderator_who_loses_the_role_releases_their_case(
    mod, second_mod, administrator, reported, way
):
    client_of(mod).post(f"{case_path()}claim/")
    if way == "dismissed":
        players.set_moderator(administrator, mod, False)
    elif way == "banned":
        give(administrator, "ban", "warden")
    else:
        fields = {"action": "deactivate", "_selected_action": mod.pk}
        client_of(administrator).post("/admin/accounts/user/", fields)
    assert Case.objects.get().holder is None
    assert Entry.objects.filter(action="release").count() == 1
    assert not mod.notifications.filter(kind="case-waits").exists()
    give(second_mod, "mute")


def test_the_header_counts_what_waits_for_a_moderator_on_any_page(mod, second_mod, reported):
    report(query="player=keeper")
    appeal(give(second_mod, "warn", "east"))
    assert 'aria-label="Moderation: 2 waiting"' in client_of(mod).get("/conduct/").text
    assert "/moderation/" not in client_of("north").get("/conduct/").text
    act(mod, "close")
    assert client_of(mod).get("/moderation/waiting/").json()["count"] == "1"


def test_moderators_are_notified_of_a_case_once_and_until_it_is_closed(mod, second_mod, reported):
    report("east")
    assert client_of(mod).get("/notifications/").text.count("A new case is waiting") == 1
    act(second_mod, "close")
    assert "A new case is waiting" not in client_of(mod).get("/notifications/").text


def test_only_those_who_may_read_a_case_are_notified_of_it(mod, second_mod, administrator):
    report(query="player=warden")
    told = User.objects.filter(notifications__kind="case-waits")
    assert list(told) == [administrator]


def test_a_player_is_told_of_being_appointed_and_dismissed(administrator):
    north, desk = client_of("north"), client_of(administrator)
    for action, words in [("appoint", "now a moderator"), ("dismiss", "no longer on the site")]:
        desk.post("/administration/players/north/", {"action": action})
        assert words in north.get("/notifications/").text
