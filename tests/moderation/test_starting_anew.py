"""A new account or a new guest sheds neither a removed name nor a sanction."""

import pytest
from django.test import Client

from boardgames.accounts.models import User
from boardgames.moderation.pages.browsers import COOKIE
from boardgames.privacy.deleting import delete_account
from tests.accounts.visiting import PASSWORD, log_in, refusals, sign_up
from tests.moderation.desk import give, undo
from tests.playing import player


def arrive(browser, nickname):
    browser.post("/games/soluna/tables/", {"nickname": nickname})
    return User.objects.named(nickname).first()


def left_behind(mod, kind="mute", **fields):
    """The browser of a guest who was sanctioned and logged out, and that sanction."""
    browser = Client()
    arrive(browser, "visitor")
    sanction = give(mod, kind, "visitor", **fields)
    browser.post("/accounts/logout/")
    return browser, sanction


@pytest.mark.parametrize("name", ["Nasty", "NAS-TY"])
def test_a_removed_name_stays_taken_even_after_its_account_is_deleted(mod, name):
    nasty = player("Nasty")
    give(mod, "rename", "Nasty")
    assert refusals(sign_up(Client(), name), "username") == ["taken"]
    delete_account(User.objects.get(pk=nasty.pk))
    assert refusals(sign_up(Client(), name), "username") == ["taken"]
    assert arrive(Client(), name) is None


def test_a_banned_name_stays_taken_for_as_long_as_the_ban(mod, time):
    give(mod, "ban", hours="24")
    delete_account(player("south"))
    assert refusals(sign_up(Client(), "south"), "username") == ["taken"]
    time.passes(days=1)
    assert sign_up(Client(), "south").status_code == 302


def test_undoing_a_ban_frees_the_name(mod):
    undo(mod, give(mod, "ban", hours="ever"))
    delete_account(player("south"))
    assert sign_up(Client(), "south").status_code == 302


@pytest.mark.parametrize(
    ("kind", "flag"), [("mute", "is_muted"), ("bar", "is_barred"), ("ban", "is_banned")]
)
def test_a_guests_sanction_passes_to_the_next_guest_on_that_browser(mod, kind, flag):
    browser, _ = left_behind(mod, kind)
    newcomer = arrive(browser, "another")
    assert getattr(newcomer, flag)
    assert newcomer.seats.exists() == (kind == "mute")
    page = browser.get("/standing/").text
    assert "Rude." in page
    assert "a guest who used the same browser" in page


def test_it_passes_to_an_account_that_is_made_there(mod):
    browser, _ = left_behind(mod)
    sign_up(browser, "another")
    assert player("another").is_muted


def test_it_spares_the_same_address_and_a_member_who_logs_in_there(mod):
    User.objects.create_user("member", password=PASSWORD)
    browser, _ = left_behind(mod, "ban")
    assert not arrive(Client(), "neighbour").is_banned
    log_in(browser, "member")
    assert browser.get("/accounts/").status_code == 200


def test_it_is_passed_on_for_a_week_at_most_however_often(mod, time):
    browser, _ = left_behind(mod, hours="ever")
    arrive(browser, "second")
    time.passes(days=6)
    browser.post("/accounts/logout/")
    assert arrive(browser, "third").is_muted
    time.passes(days=1)
    assert not player("third").is_muted


def test_deleting_the_guest_does_not_shed_it(mod):
    browser, _ = left_behind(mod)
    delete_account(player("visitor"))
    assert arrive(browser, "another").is_muted


def test_undoing_it_frees_those_that_it_passed_to(mod):
    browser, sanction = left_behind(mod)
    arrive(browser, "another")
    undo(mod, sanction)
    assert not player("another").is_muted
    assert browser.get("/standing/").cookies[COOKIE].value == ""


def test_a_guest_who_signs_up_does_not_get_it_twice(mod):
    browser = Client()
    arrive(browser, "visitor")
    give(mod, "mute", "visitor")
    browser.get("/standing/")
    sign_up(browser, "visitor")
    assert player("visitor").sanctions.count() == 1


def test_a_guest_in_good_standing_gets_no_cookie_and_a_damaged_one_is_ignored(mod):
    browser = Client()
    arrive(browser, "visitor")
    assert COOKIE not in browser.cookies
    other = Client()
    other.cookies[COOKIE] = "[1"
    assert not arrive(other, "another").is_muted
