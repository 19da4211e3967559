import re

from playwright.sync_api import expect

from tests.browser.audit import audit


def test_an_administrator_names_the_site_and_invites_a_player(site, new_player, new_visitor):
    page = new_player().page
    site.manage("rescue", "north")
    page.goto("/administration/")
    audit(page)

    page.get_by_role("link", name="Settings").click()
    page.get_by_label("The site’s name").fill("Tuesday Club")
    page.get_by_label("By invitation").check()
    page.get_by_role("button", name="Save").click()
    expect(page).to_have_title(re.compile("Tuesday Club"))
    audit(page)

    page.get_by_role("link", name="Invitations").click()
    page.get_by_role("button", name="Make a link").click()
    audit(page)
    visitor = new_visitor()
    visitor.goto(page.get_by_label("For 1 more person").input_value())
    expect(visitor.get_by_label("Password again")).to_be_visible()

    # The served site outlives this test, and keeps its policy for a few seconds.
    page.get_by_role("link", name="Settings").click()
    page.get_by_label("The site’s name").fill("Boardgames")
    page.get_by_label("Open to anyone").check()
    page.get_by_role("button", name="Save").click()
    page.goto("/administration/players/north/")
    audit(page)
