"""A person finds a player's bot, challenges it, and sees it labelled at the board."""

from playwright.sync_api import expect

from tests.browser.audit import audit

MAKE = "from tests.playing import bot_account; bot_account()"
ACCEPT = """
from boardgames.lobby import tables
from tests.playing import bot_account
tables.join(bot_account().invitations.get().code, bot_account())
"""


def test_from_a_games_page_to_a_match_against_a_bot(site, new_player):
    site.python(MAKE)
    page = new_player().page
    page.goto("/games/soluna/")
    page.click("#to-bots")
    audit(page)
    page.get_by_role("link", name="Challenge").click()
    page.get_by_role("button", name="Send the challenge").click()
    expect(page.locator("#board")).to_contain_text("robby [bot] is offline")
    site.python(ACCEPT)
    page.reload()
    expect(page.locator(".seat.own .seat-light")).to_have_attribute("data-state", "here")
    seat = page.locator(".seat:not(.own)")
    expect(seat.locator(".badge")).to_have_text("Bot")
    # It holds no stream, and may be polling.
    assert seat.locator(".seat-light").get_attribute("data-state") is None
    audit(page)
