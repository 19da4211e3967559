"""Tokens and bots on the account page."""

import re

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.tokens.keeping import SECRET


def test_a_bot_is_made_by_keyboard_and_its_token_is_copied_and_shown_only_once(new_player):
    page = new_player(permissions=["clipboard-read", "clipboard-write"]).page
    page.goto("/accounts/")
    page.get_by_text("New bot account").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("north-bot\n")
    page.get_by_role("button", name="Copy the token").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert re.fullmatch(SECRET, page.evaluate("navigator.clipboard.readText()"))
    audit(page)

    page.reload()
    expect(page.get_by_text("If you did not get to copy it")).to_be_visible()
    page.locator(".own-bot summary").press("Enter")
    page.get_by_text("New token", exact=True).press("Enter")
    audit(page)
    page.get_by_role("button", name="Revoke its token").press("Enter")
    expect(page.get_by_text("It has no token")).to_be_visible()
