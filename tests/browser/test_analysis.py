import re

from playwright.sync_api import expect

from tests.analysis.pages import ENDGAME, THROW
from tests.browser.audit import PHONE, audit
from tests.browser.remote import log_in
from tests.script import Script


def test_on_a_phone_marks_guide_a_move_that_can_be_taken_back_and_played_on(new_visitor):
    page = new_visitor(viewport=PHONE, reduced_motion="reduce")
    page.goto(f"/games/soluna/analysis/?position={THROW}")
    page.locator("[data-piece]:has(.mark.won)").first.click()
    page.locator("[data-piece]:has(.mark.won)").first.click()
    expect(page.locator("#prompt-text")).to_contain_text("Player 2 to move. Proof Loses")
    expect(page.locator("#table .mark.won")).to_have_count(0)
    page.click("#previous")
    expect(page.locator("#step-0")).to_have_attribute("aria-current", "step")
    page.locator("#marks-list button:has(.lost)").first.click()
    expect(page.locator(".branch [aria-current]")).to_be_visible()
    expect(page.locator("#prompt-text")).to_contain_text("Wins")
    page.click("#show-marks")
    expect(page.locator(".mark")).to_have_count(0)
    expect(page).to_have_url(re.compile(r"marks=off.*at=2"))
    page.reload()
    page.keyboard.press("Home")
    expect(page.locator("#notation")).to_have_value(THROW)
    page.click("#play-on-summary")
    page.click("#bot-1")
    expect(page.locator("#board")).to_have_attribute("data-status", "playing")


def test_marks_arrive_from_a_child_process_and_every_page_passes_axe(new_visitor, console):
    page = new_visitor(viewport=PHONE)
    page.goto(f"/games/yellowhouse/analysis/?position={ENDGAME}")
    expect(page.locator("#table .mark.hindsight")).to_have_count(2)
    expect(page.locator("progress")).to_have_count(0)
    page.click("#share-summary")
    audit(page)
    console.allow("status of 400")
    page.fill("#notation", "nonsense")
    page.click("#load")
    expect(page.locator("#reason")).to_be_visible()
    audit(page)


def test_it_plays_and_goes_back_without_javascript(new_visitor):
    page = new_visitor(java_script_enabled=False)
    page.goto(f"/games/soluna/analysis/?position={THROW}")
    page.locator("#marks-list button").first.click()
    expect(page.locator("#prompt-text")).to_contain_text("Player 2")
    page.click("#previous")
    expect(page.locator("#prompt-text")).to_contain_text("Player 1")


def test_an_open_board_closes_when_a_rated_live_match_begins(site, new_visitor, console):
    north, south, page = Script(site, "north"), Script(site, "south"), new_visitor(viewport=PHONE)
    log_in(page, north, site.url)
    page.goto("/games/soluna/analysis/")
    match = north.post("/games/soluna/tables/", pace="180+2", rated="on").location
    south.post(f"{match}join/")
    console.allow("status of 403")
    page.locator("#marks-list button").first.click()
    expect(page.get_by_role("link", name="Back to your match")).to_have_attribute("href", match)
    audit(page)
