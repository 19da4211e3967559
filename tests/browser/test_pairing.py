import re

from playwright.sync_api import expect

from tests.browser.audit import audit


def look_for_an_opponent(page):
    if page.locator("#play-summary").count():  # A member has it folded away.
        page.click("#play-summary")
    page.get_by_role("group", name="Soluna").get_by_role("button").first.click()
    page.wait_for_url(re.compile(r"/pairing/|/matches/"))


def test_a_reload_keeps_the_place_and_two_who_wait_are_paired(new_player):
    north, south = new_player("seeker").page, new_player("finder").page
    look_for_an_opponent(north)
    audit(north)
    place = north.url
    north.reload()
    assert north.url == place
    look_for_an_opponent(south)
    for page in (north, south):
        expect(page.locator("#board")).to_have_attribute("data-status", "playing")
        expect(page.locator(".stage-title")).to_contain_text("+ 2 s · Rated")
    assert north.url == south.url


def test_a_visitor_who_was_paired_can_go_back(new_visitor):
    pages = new_visitor(), new_visitor()
    for page, name in zip(pages, ("seeker", "finder"), strict=True):
        page.goto("/")
        look_for_an_opponent(page)
        page.get_by_label("Your nickname").fill(name)
        page.keyboard.press("Enter")
    for page in pages:
        expect(page.locator("#board")).to_have_attribute("data-status", "playing")
    page.go_back()
    expect(page.get_by_role("heading", name="Quick pairing")).to_be_visible()
    audit(page)
