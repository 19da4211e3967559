import re

from playwright.sync_api import expect

from tests.analysis.pages import ENDGAME, THROW
from tests.browser.audit import PHONE, audit


def test_on_a_phone_marks_guide_a_move_that_can_be_taken_back_and_played_on(new_visitor):
    page = new_visitor(viewport=PHONE, reduced_motion="reduce")
    page.goto(f"/games/soluna/analysis/?position={THROW}")
    page.locator("[data-piece]:has(.mark.won)").first.click()
    page.locator("[data-piece]:has(.mark.won)").first.click()
    expect(page.locator("#prompt-text")).to_contain_text(re.compile(r"Player 2.*Proof Loses"))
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
