"""Every page passes `audit`. A feature with pages of its own may audit them in its own tests."""

import pytest

from tests.browser.audit import audit, faults
from tests.browser.remote import recap_is_open
from tests.browser.table import open_table


def faults_at(page, paths):
    found = []
    for path in paths:
        page.goto(path)
        found += faults(page)
    return found


def test_the_audit_finds_what_it_looks_for(new_visitor):
    page = new_visitor()
    page.set_content('<canvas width="500"></canvas><button></button>')
    found = " ".join(faults(page))
    assert all(fault in found for fault in ["button-name", "sideways", "0 h1"])


def test_a_visitors_pages(new_visitor, console):
    console.allow("404")
    accounts = ["/accounts/login/", "/accounts/signup/", "/accounts/password/reset/"]
    assert faults_at(new_visitor(), ["/", "/games/teatime/", "/nowhere/", *accounts]) == []


def test_a_players_pages(new_player):
    page = new_player().page
    waiting = open_table(page, "soluna")
    accounts = ["/accounts/", "/accounts/password/change/", "/accounts/logout/"]
    assert faults_at(page, [waiting, "/", "/games/soluna/", "/players/north/", *accounts]) == []


@pytest.mark.parametrize(("slug", "seats"), [("soluna", 2), ("teatime", 4), ("yellowhouse", 2)])
def test_a_game_at_its_start_its_recap_and_its_end(new_match, slug, seats):
    match = new_match(slug, seats)
    page = match.open()
    page.locator("[data-piece][data-can]").first.click()
    page.click("#keys-summary")
    audit(page)
    page.close()

    match.play(until=recap_is_open)
    page = match.open()
    assert page.locator(".recap[open]").count() == 1
    audit(page)
    page.close()

    match.play()
    page = match.open()
    assert page.get_attribute("#board", "data-status") == "over"
    audit(page)


def test_the_django_admin(site, new_match):
    match = new_match("soluna")
    site.manage("rescue", "north")
    page = match.open(match.players[0])
    others = ["", "auth/group/", "auth/group/add/", "account/emailaddress/", "accounts/user/add/"]
    found = faults_at(page, [f"/admin/{path}" for path in others])
    for listing, row in [("accounts/user", "south"), ("matches/match", match.path.split("/")[2])]:
        found += faults_at(page, [f"/admin/{listing}/"])
        page.get_by_role("link", name=row, exact=True).click()
        page.wait_for_url("**/change/")
        found += faults(page)
        found += faults_at(page, [page.url.replace("/change/", "/history/")])
    assert not found, "\n".join(found)
