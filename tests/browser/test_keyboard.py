"""Playing without a pointer, and without seeing the screen."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.table import READ_MOVES, choose, mover_of, play_a_move, start_match

FOCUS_SHOWS = """() => {
    const focused = document.querySelector('#board :focus-visible');
    const style = focused && getComputedStyle(focused);
    return !!style && style.outlineStyle !== 'none' && style.visibility === 'visible';
}"""
TABS_TO = """(target) => {
    const stops = [...document.querySelectorAll('#table, #table :is(button, summary)')]
        .filter((stop) => getComputedStyle(stop).visibility === 'visible');
    return stops.indexOf(target) - stops.indexOf(document.activeElement);
}"""
LISTEN = """() => {
    window.heard = [];
    new MutationObserver((changes) => changes.forEach(({addedNodes}) =>
        addedNodes.forEach((line) => heard.push(line.textContent)))
    ).observe(document.getElementById('announcer'), {childList: true});
}"""


def tab_to_the_board(page):
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.evaluate("!!document.activeElement.closest('#table')"):
            return
    raise AssertionError("Tab never reached the board.")


def press_by_keys(target):
    keyboard = target.page.keyboard
    if target.get_attribute("data-move"):
        keyboard.press("m")
        for _ in range(int(target.get_attribute("id").removeprefix("send-"))):
            keyboard.press("Tab")
    else:
        tabs = target.evaluate(TABS_TO)
        for _ in range(abs(tabs)):
            keyboard.press("Tab" if tabs > 0 else "Shift+Tab")
    assert target.evaluate("(target) => target.matches(':focus-visible')")
    keyboard.press("Enter")


@pytest.mark.parametrize("slug", ["soluna", "teatime", "yellowhouse"])
def test_a_round_is_played_by_keyboard_and_the_focus_always_shows(new_match, slug):
    pages = new_match(slug).open_all(reduced_motion="reduce")
    for page in pages:
        tab_to_the_board(page)
    random, over = Random(0), False
    while not over:
        over = pages[0].locator(".recap").count()  # One more move leads out of the recap.
        play_a_move(pages, random, press=press_by_keys)
        assert all(page.evaluate(FOCUS_SHOWS) for page in pages)


def test_arrows_go_from_card_to_card_and_on_to_the_moves_button(new_match):
    page = new_match("teatime").open()
    tab_to_the_board(page)
    for key, reached in [("Right", "b1"), ("Down", "b2"), ("Left", "a2"), ("Down", "a3")]:
        page.keyboard.press(f"Arrow{key}")
        expect(page.locator(f"#piece-{reached}")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#send-0")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator('#piece-a3[aria-pressed="false"]')).to_be_focused()


def test_the_focus_stays_on_a_button_while_the_opponent_moves(new_match):
    first, second = new_match("yellowhouse").open_all()
    first.locator("[data-piece][data-can]").first.press("Enter")
    first.focus("#cancel")
    choose(second, second.evaluate(READ_MOVES)[0])
    expect(first.locator("#log li")).to_have_count(2)
    expect(first.locator("#cancel")).to_be_focused()


def test_one_live_region_speaks_each_event_once_in_every_tab(new_match):
    match = new_match("soluna")
    pages = match.open_all()
    second_tab = mover_of(pages).context.new_page()
    second_tab.goto(match.path)
    tabs = [*pages, second_tab]
    for tab in tabs:
        tab.evaluate(LISTEN)
    for _ in range(3):
        play_a_move(tabs, Random(0))

    for tab in tabs:
        with tab.expect_response(lambda response: response.url.endswith(match.path)):
            tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        events = tab.locator("#log li").all_text_contents()[1:]
        heard = " ".join(tab.evaluate("heard"))
        assert len(events) == 3
        assert all(heard.count(event) == events.count(event) for event in events)
        assert "Your turn." in heard
        assert tab.locator("#board :is([aria-live], [role=status], [role=alert])").count() == 0


def test_p_and_a_button_beside_the_listed_keys_read_out_the_position(new_match):
    page = new_match("yellowhouse").open()
    page.evaluate(LISTEN)
    page.keyboard.press("p")  # Not on the board yet.
    tab_to_the_board(page)
    page.keyboard.press("p")
    page.get_by_text("Keyboard", exact=True).press("Enter")
    page.get_by_role("button", name="Read out the position").press("Enter")
    position = page.text_content("#read-out")
    assert "Round 1" in position
    assert page.evaluate("heard") == [position, position]
    page.keyboard.press("Escape")
    expect(page.locator("#keys:not([open]) > summary")).to_be_focused()


def test_the_list_of_keys_outlasts_pushed_boards_from_the_waiting_table_on(new_player):
    pages = start_match([new_player(), new_player()], "soluna")
    pages[0].click("#keys-summary")
    for _ in range(2):
        play_a_move(pages, Random(0))
        expect(pages[0].locator("#board #keys[open] #read-position")).to_be_visible()
