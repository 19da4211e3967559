import re

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.faults.straining import eventually


def look_for_an_opponent(page):
    page.get_by_role("group", name="Soluna").get_by_role("button").first.click()
    page.wait_for_url(re.compile(r"/pairing/|/matches/"))


def test_leaving_the_page_leaves_the_queue_and_two_who_stay_are_paired(new_player):
    north, south = new_player("seeker").page, new_player("finder").page
    look_for_an_opponent(north)
    audit(north)
    place = north.url
    north.goto("/online/")
    # At once, long before silence alone would end the search.
    has_left = "url => fetch(url).then(answer => answer.redirected)"
    eventually(lambda: north.evaluate(has_left, place), seconds=5)
    audit(north)

    north.goto("/")
    for page in (north, south):
        look_for_an_opponent(page)
    for page in (north, south):
        expect(page.locator("#board")).to_have_attribute("data-status", "playing")
        expect(page.locator(".stage-title")).to_contain_text("+ 2 s · Rated")
    assert north.url == south.url
