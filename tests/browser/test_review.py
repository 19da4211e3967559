import re

from playwright.sync_api import expect

from tests.browser.audit import PHONE, audit
from tests.browser.table import READ_MOVES, choose

POSITION = "S2M2M4C4.----.---- p1 1-1 to2"
"""The first player wins the match with BEST, and loses it with MISTAKE."""
MISTAKE, BEST = "a>b", "c>b"


def tap(target):
    """Playwright's own click scrolls the page whenever it has to try again."""
    expect(target.page.locator(".tap-shield")).to_have_count(0)
    box = target.bounding_box()
    target.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def play_on_the_board(page, value):
    choose(page, next(move for move in page.evaluate(READ_MOVES) if move["value"] == value), tap)


def test_a_lost_match_teaches_its_deciding_move_on_a_phone(new_match):
    match = new_match("soluna", position=POSITION)
    loser, first = match.turn()
    loser.post(f"{match.path}move/", move=MISTAKE, version=first.version)
    match.play()
    page = match.open(loser, viewport=PHONE)
    pieces = page.locator("#table [data-piece]")

    # One tap, while the review has yet to be made. Its child gives way to every other process.
    page.click("#deciding")
    expect(page.locator(".moment-facts")).to_contain_text("decided the match", timeout=60_000)
    expect(page.locator("#prompt")).to_contain_text("Find a better move.")
    page.wait_for_load_state()
    play_on_the_board(page, MISTAKE)
    expect(page.locator("#prompt")).to_contain_text("the move that was played", timeout=60_000)
    play_on_the_board(page, BEST)
    expect(page.locator("#prompt")).to_contain_text("Right!", timeout=60_000)

    tap(page.locator("#line-played"))
    expect(page.locator("#prompt")).to_contain_text("The mistake")
    expect(page.locator("#table [data-picked]")).to_have_count(2)
    for part in ["#table", "#next", "#why p >> nth=0"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    audit(page)
    page.click("#next")
    expect(pieces).to_have_count(3)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#line-step")).to_have_text("2/2")
    page.keyboard.press("ArrowLeft")
    expect(page).to_have_url(re.compile("line=played&step=1"))

    page.click("#analyse")
    expect(page).to_have_url(re.compile(r"/analysis/\?position="))
    expect(pieces).to_have_count(3)

    page.goto(f"{match.path}review/")
    expect(page.locator("#key-moments strong").first).to_be_in_viewport()
    audit(page)
    page.set_viewport_size({"width": 1280, "height": 800})
    page.click("#to-mistakes")
    page.set_viewport_size(PHONE)
    audit(page)

    page.goto(f"{match.path}replay/")
    page.click('.review-chart [data-event="1"]')
    expect(page.locator(".review-chart [aria-current]")).to_have_attribute("data-event", "1")
    expect(page.locator("#better")).to_have_text("Show the better move")
    tap(page.locator("#better"))
    expect(page.locator("#table [data-picked]")).to_have_count(2)
    for part in ["#table", "#comment-text", "#try-again-button"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.select_option("#try-level", "2")
    page.click("#try-again-button")
    expect(page.locator(".seats")).to_contain_text("Bot-2")
    expect(pieces).to_have_count(4)
