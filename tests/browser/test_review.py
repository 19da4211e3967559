import re

from playwright.sync_api import expect

from tests.browser.audit import PHONE, audit


def test_a_review_fills_in_and_leads_to_a_better_move_and_a_try_again(new_match):
    match = new_match("soluna")
    match.play()
    page = match.open(viewport=PHONE)

    with page.expect_response(re.compile("/replay/$")) as opened:
        page.click("#replay")
    assert 'data-state="pending"' in opened.value.text()
    # The child that judges gives way to every other process.
    expect(page.locator("#luck")).to_contain_text("could have won", timeout=60_000)
    expect(page.locator("#comment-text")).to_contain_text("After this deal")

    page.click('.review-chart [data-event="3"]')
    expect(page.locator("#board")).to_have_attribute("data-event", "3")
    expect(page.locator(".review-chart [aria-current]")).to_have_attribute("data-event", "3")

    # A choice of who opens has no pieces to show, so it takes a mistake with stacks.
    for mistake in page.locator("#turning-points a").all():
        event = mistake.get_attribute("data-event")
        mistake.click()
        expect(page).to_have_url(re.compile(f"event={event}&better=1"))
        if page.locator("#table [data-picked]").count():
            break
    expect(page.locator("#table [data-picked]")).to_have_count(2)
    expect(page.locator("#comment-text")).to_contain_text("gave away a won round")
    for part in ["#table", "#comment-text", "#try-again-button"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    stacks = "pieces => pieces.map((piece) => piece.ariaLabel)"
    before = page.locator("#table [data-piece]").evaluate_all(stacks)
    page.set_viewport_size({"width": 1280, "height": 800})
    audit(page)

    page.get_by_role("link", name="Show the move played").click()
    expect(page.locator("#table [data-picked]")).to_have_count(0)
    expect(page.locator("#table [data-piece]")).to_have_count(len(before) - 1)

    page.select_option("#try-level", "2")
    page.click("#try-again-button")
    expect(page.locator(".prompt.your-turn")).to_be_visible()
    expect(page.locator(".seats")).to_contain_text("Bot-2")
    assert page.locator("#table [data-piece]").evaluate_all(stacks) == before
