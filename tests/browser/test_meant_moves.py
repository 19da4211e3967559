"""Scrolling never plays, and no control takes the tap that was meant for another.

A page's clock stands still between two taps, so their gap is the test's and not the machine's.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.engines import wait_for
from tests.browser.finger import TOUCH, Finger, centre
from tests.browser.remote import recap_is_open
from tests.browser.table import READ_MOVES, board, caught_up

GAMES = ["soluna", "teatime", "yellowhouse"]
RECAP = ".recap[open] > summary"
NOTE_PRESSES = """() => {
    window.clicks = 0;
    window.pressed = [];
    addEventListener('click', () => clicks++, true);
    document.addEventListener('click', ({target}) => {
        const control = target.closest('a, button, summary');
        if (control) pressed.push(control.id || control.tagName);
    });
}"""


class Phone:
    def __init__(self, page):
        self.page, self.finger = page, Finger(page)
        page.clock.install()
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)
        page.evaluate(NOTE_PRESSES)

    def tap(self, point):
        clicks = self.page.evaluate("clicks")
        self.finger.tap(point)
        while self.page.evaluate("clicks") == clicks:
            self.page.wait_for_timeout(10)
        self.wait(0.001)

    def wait(self, seconds):
        self.page.clock.run_for(round(seconds * 1000))

    @property
    def pressed(self):
        return self.page.evaluate("pressed")


def on_a_phone(match, player=None):
    page = match.open(player, **TOUCH, reduced_motion="reduce")
    expect(page.locator('.seat.own .seat-light[data-state="here"]')).to_be_attached()
    return page


def swipe_up_from(page, selector):
    start = centre(page, selector)
    Finger(page).slide(start, {"x": start["x"], "y": start["y"] - 90})
    page.wait_for_function("() => scrollY > 0")


@pytest.mark.parametrize("slug", GAMES)
def test_a_swipe_from_a_piece_or_a_recap_scrolls_and_picks_nothing(new_match, slug):
    match = new_match(slug)
    page = on_a_phone(match)
    swipe_up_from(page, "[data-can] >> nth=-1")
    assert page.locator("[data-picked]").count() == 0
    assert board(page, "revision") == "1"

    match.play(until=recap_is_open)
    page = on_a_phone(match)
    swipe_up_from(page, RECAP)
    expect(page.locator(RECAP)).to_be_visible()


def test_a_finger_drags_a_selected_stack_with_no_hold(new_match):
    page = on_a_phone(new_match("soluna"))
    source, target = (f"#piece-{key}" for key in page.evaluate(READ_MOVES)[0]["picks"])
    page.tap(source)
    Finger(page).slide(centre(page, source), centre(page, target))
    caught_up([page], 2)
    assert page.evaluate("scrollY") == 0


def test_a_slow_tap_on_a_target_plays_the_selected_stack(new_match):
    page = on_a_phone(new_match("soluna"))
    source, target = page.evaluate(READ_MOVES)[0]["picks"]
    page.tap(f"#piece-{source}")
    point = centre(page, f"#piece-{target}")
    Finger(page).slide(point, point, hold=0.6)
    expect(page.locator(f'#piece-{target} [data-fly-from="{source}"]')).to_be_attached()


@pytest.mark.parametrize("slug", GAMES)
def test_a_double_tap_closes_a_recap_and_picks_nothing_beneath_it(new_match, slug):
    match = new_match(slug)
    match.play(until=recap_is_open)
    phone = Phone(page := on_a_phone(match))
    expect(page.locator("#actions [data-move]:visible")).to_have_count(0)
    point = centre(page, RECAP)
    phone.tap(point)
    phone.wait(0.25)
    phone.tap({"x": point["x"] + 12, "y": point["y"] - 12})
    assert phone.pressed == ["SUMMARY"]
    assert page.locator(RECAP).count() == page.locator("[data-picked]").count() == 0
    assert page.evaluate("({x, y}) => document.elementFromPoint(x, y).className", point) == (
        "tap-shield"
    )
    phone.wait(0.3)
    assert page.locator(".tap-shield").count() == 0


@pytest.mark.parametrize("slug", GAMES)
def test_quick_taps_play_a_move_and_its_last_tap_counts_once(new_match, slug):
    match = new_match(slug)
    phone = Phone(page := on_a_phone(match))
    move = page.evaluate(READ_MOVES)[0]
    for key in move["picks"]:
        if page.locator(f'#actions [data-move="{move["value"]}"]').count() == 0:
            phone.tap(point := centre(page, f'[data-piece="{key}"]'))
    if page.locator(button := f'#actions [data-move="{move["value"]}"]').count():
        phone.tap(point := centre(page, button))
    caught_up([page], 2)
    pressed = phone.pressed
    match.play(1)
    caught_up([page], 3)
    phone.wait(0.25)
    phone.tap(point)
    assert phone.pressed == pressed


def test_pass_does_not_take_the_tap_that_was_meant_for_claim(new_match):
    match = new_match("yellowhouse")
    may_pass = re.compile('<option value="pass"').search
    match.play(until=re.compile('<option value="claim').search)
    mover = match.turn()[0]
    phone = Phone(page := on_a_phone(match, mover))
    claim = next(m for m in page.evaluate(READ_MOVES) if m["value"].startswith("claim"))
    phone.tap(centre(page, f'[data-piece="{claim["picks"][0]}"]'))
    revision = int(board(page, "revision"))
    phone.tap(point := centre(page, '#actions [data-move^="claim"]'))
    caught_up([page], revision + 1)
    match.play(until=lambda text: may_pass(mover.get(match.path).text))
    expect(page.locator('#actions [data-move="pass"]')).to_be_visible()
    pressed, version = phone.pressed, board(page, "version")

    phone.wait(0.7)
    phone.tap(point)
    assert phone.pressed == pressed
    phone.wait(0.35)
    phone.tap(point)
    expect(page.locator("#board")).not_to_have_attribute("data-version", version)


def test_a_double_tap_offers_to_cancel_and_does_not_withdraw(new_match):
    page = on_a_phone(new_match("soluna"))
    page.tap("#offers-summary")
    page.locator("#offer-cancel").tap(trial=True)
    phone = Phone(page)
    phone.tap(point := centre(page, "#offer-cancel"))
    expect(page.locator("#offer-cancel")).to_contain_text("Withdraw")
    phone.wait(0.25)
    phone.tap(point)
    assert phone.pressed == ["offer-cancel"]
    expect(page.locator("#own-offer")).to_contain_text("You have offered to cancel.")


def test_a_button_that_an_opponent_puts_under_a_finger_waits_a_moment(new_match):
    match = new_match("soluna", pace="3d")
    waiter = next(player for player in match.players if player is not match.turn()[0])
    match.another_turn_for(waiter)
    phone = Phone(page := on_a_phone(match, waiter))
    point = centre(page, "#next-match")
    match.turn()[0].post(f"{match.path}resign/")
    expect(page.locator("#rematch")).to_be_visible()
    phone.tap(point)
    assert phone.pressed == []
    phone.wait(0.35)
    assert page.locator(".tap-shield").count() == 0


def test_the_next_page_ignores_the_second_tap_on_a_link(new_visitor):
    page = new_visitor(**TOUCH)
    page.goto("/games/soluna/")
    page.locator(link := 'a[href$="/lesson/"]').first.tap(trial=True)
    phone = Phone(page)
    phone.finger.tap(point := centre(page, link))
    page.wait_for_url("**/lesson/")
    page.evaluate(NOTE_PRESSES)
    phone.tap(point)
    assert phone.pressed == []
    assert page.locator(".tap-shield").count() == 1


def test_a_hint_closes_the_recap_that_covers_its_move(new_match):
    match = new_match("soluna", bot=1)
    while not recap_is_open(wait_for("the bot", lambda: match.turn()[1]).text):
        match.play(1, until=recap_is_open)
    page = on_a_phone(match)
    expect(page.locator(RECAP)).to_be_visible()
    page.tap("#hint")
    expect(page.locator("#prompt")).to_contain_text("Hint:")
    expect(page.locator(RECAP)).to_have_count(0)
    expect(page.locator("#actions .primary")).to_be_visible()
    page.tap(".recap > summary")
    expect(page.locator("#actions .primary")).to_be_hidden()
