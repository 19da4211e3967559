"""Real double taps and lost answers. The site gets every request; only its answers are held."""

import re
import sqlite3
from contextlib import closing
from itertools import repeat

import pytest
from playwright.sync_api import expect

from tests.browser.proxy import Fate, Proxy
from tests.faults.straining import eventually
from tests.script import PASSWORD, Script

TOUCH = {"has_touch": True, "viewport": {"width": 360, "height": 640}}


@pytest.fixture
def link(site):
    with closing(Proxy(site)) as link:
        yield link


def count(site, table):
    with closing(sqlite3.connect(site.database)) as database:
        return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def double_tap(page, button, link):
    """The second tap comes when the first has been sent, and before its answer."""
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    screen = page.context.new_cdp_session(page)  # Playwright's own tap waits for the next page.
    with link.holding():
        for _ in range(2):
            posts = link.met.total()
            screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            eventually(lambda posts=posts: link.met.total() > posts)


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_a_visitor_double_taps_a_seat_and_then_signing_up(site, link, new_visitor, scripts):
    path = Script(site, "north").post("/games/soluna/tables/").location
    page = new_visitor(base_url=link.url, java_script_enabled=scripts, **TOUCH)
    page.goto(path)
    page.get_by_label("Your nickname").fill("finch")
    double_tap(page, page.locator("#join"), link)
    expect(page.locator(".seats .own")).to_contain_text("finch")

    page.goto(f"/accounts/signup/?next={path}")
    for field in ("password1", "password2"):
        page.fill(f"[name={field}]", PASSWORD)
    double_tap(page, page.locator("main [type=submit]"), link)
    expect(page.locator(".seats .own")).to_contain_text("finch")
    assert count(site, "accounts_user WHERE NOT is_guest") == count(site, "accounts_user") == 2


def test_a_double_tap_resigns_once_and_leaves_the_result_in_sight(link, new_match):
    page = new_match("soluna").open(base_url=link.url, **TOUCH)
    page.locator("#resign-summary").press("Enter")
    with link.holding():
        for _ in range(2):
            page.locator("#resign-submit").tap()
    expect(page.locator("#board")).to_have_attribute("data-status", "over")
    page.wait_for_load_state("networkidle")
    expect(page.locator("#aside")).to_be_hidden()


def open_a_table(page):
    page.locator('form[action$="/tables/"]:has([name=pace]) [type=submit]').last.press("Enter")


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_after_back_the_same_form_is_a_new_action(site, new_player, scripts):
    page = new_player(java_script_enabled=scripts).page
    page.goto("/games/soluna/")
    for tables in (1, 2, 3):
        open_a_table(page)
        page.wait_for_url(re.compile("/matches/"))
        assert count(site, "matches_match") == tables
        page.go_back()


def test_after_back_from_a_lost_answer_the_same_form_is_a_repeat(site, link, new_player, console):
    console.allow("ERR_")
    page = new_player(origin=link.url).page
    page.goto("/games/soluna/")
    link.fates = repeat(Fate.ANSWER_LOST)
    with page.expect_event("load"):
        open_a_table(page)
    link.fates = iter(())
    assert page.url.startswith("chrome-error:")
    page.go_back()
    open_a_table(page)
    page.wait_for_url(re.compile("/matches/"))
    assert count(site, "matches_match") == 1


def test_the_same_words_can_be_said_twice_but_a_lost_answer_says_them_once(
    site, link, new_match, console
):
    console.allow("ERR_", "htmx:")
    match = new_match("soluna")
    page = match.open(base_url=link.url)
    field, lines = page.locator("#chat-text"), page.locator("#chat-lines > li")
    with link.holding():
        for _ in range(2):
            field.fill("ha")
            field.press("Enter")
    expect(lines).to_have_count(2)

    link.fates = iter([Fate.ANSWER_LOST] * 2)
    with page.expect_response(lambda answer: answer.request.method == "POST"):
        field.fill("once")
        field.press("Enter")
    assert (link.met[Fate.ANSWER_LOST], count(site, "chat_message")) == (2, 3)
