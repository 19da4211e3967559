import re

from playwright.sync_api import expect

from tests.browser.audit import PHONE, audit


def test_clocks_count_from_the_servers_figure_and_seats_show_who_is_there(new_match):
    match = new_match("teatime", pace="60+2")
    page = match.open(viewport=PHONE)
    expect(page.locator("#prompt")).to_contain_text(re.compile(r"First move due in 1:\d\d"))
    match.play(2)
    own, other = page.locator(".seat.own"), page.locator(".seat:not(.own)")
    page.clock.set_system_time("2001-01-01")  # The device's own clock is of no account.
    expect(own.locator(".seat-clock")).to_have_text(re.compile(r"0:5\d"))
    expect(other.locator(".seat-clock")).to_have_text("1:00")
    expect(own.get_by_role("img")).to_have_accessible_name("Connected")
    expect(other.get_by_role("img")).to_have_accessible_name("Not connected")
    audit(page)

    waiter = match.open(next(p for p in match.players if not p.get(match.path).version))
    expect(other.get_by_role("img")).to_have_accessible_name("Connected")
    page.click("#offers-summary")
    page.get_by_role("button", name="15 seconds").click()
    expect(waiter.locator(".seat.own .seat-clock")).to_have_text("1:15")
    expect(other).to_be_in_viewport()

    page.click("#offers-summary")
    page.get_by_role("button", name="Offer to cancel").click()
    expect(waiter.locator("#announcer")).to_contain_text("offers to cancel.")
    audit(waiter)
    waiter.get_by_role("button", name="Agree").click()
    expect(page.locator("#prompt")).to_contain_text("agreed to cancel")


def test_the_served_site_ends_a_match_on_time_by_itself(new_match):
    match = new_match("teatime", pace="15+0")
    match.play(2)
    page = match.open()
    expect(page.locator("#prompt")).to_contain_text("ran out of time", timeout=40_000)
    expect(page.locator(".seat.own .seat-clock")).to_have_text("0:00")
