"""How a board answers fingers and pointers, and how it fits a phone."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.audit import PHONE
from tests.browser.finger import TOUCH, Finger, centre
from tests.browser.remote import recap_is_open
from tests.browser.table import READ_MOVES, board, caught_up, play_a_move

TABLES = [("soluna", 2), ("teatime", 2), ("teatime", 4), ("yellowhouse", 2)]
MISFITS = """() => {
    const boxes = (selector) => [...document.querySelectorAll(selector)]
        .map((part) => [part.id, part.getBoundingClientRect()]);
    const targets = boxes('[data-piece], #actions button');
    return [
        ...[...targets, ...boxes('#prompt, #table, #actions')].filter(([, box]) =>
            box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth),
        ...targets.filter(([, {width, height}]) => Math.min(width, height) < 44),
    ].map(([id, {width, height, bottom}]) => `${id}: ${width} by ${height}, down to ${bottom}`);
}"""
COUNT_FLIGHTS = """() => document.addEventListener('board:shown', () => {
    window.flights = document.getAnimations()
        .filter(({effect}) => effect.target.matches('[data-fly-from]')).length;
    window.animations = document.getAnimations().length;
})"""
NOTE_ENDINGS = """() => {
    window.endings = [];
    document.addEventListener('board:shown', ({detail}) => {
        if (detail.now.status === 'over') endings.push(document.getElementById('table'));
    });
}"""


def drag_by_mouse(page, start, end):
    page.mouse.move(**start)
    page.mouse.down()
    page.mouse.move(**end, steps=3)
    page.mouse.up()


def drag_by_touch(page, start, end):
    Finger(page).slide(start, end, hold=0.5)


@pytest.mark.parametrize(("drag", "device"), [(drag_by_mouse, {}), (drag_by_touch, TOUCH)])
def test_a_dragged_stack_moves_only_when_dropped_on_a_target(new_match, drag, device):
    page = new_match("soluna").open(**device)
    revision = int(board(page, "revision"))
    source, target = page.evaluate(READ_MOVES)[0]["picks"]
    start, end = centre(page, f"#piece-{source}"), centre(page, f"#piece-{target}")

    drag(page, start, centre(page, "#prompt"))
    expect(page.locator("#actions")).to_contain_text("Now pick where it goes.")
    assert centre(page, f"#piece-{source}") == start

    drag(page, start, end)
    caught_up([page], revision + 1)
    expect(page.locator(f'#piece-{target} [data-fly-from="{source}"]')).to_be_attached()


@pytest.mark.parametrize(("slug", "seats"), TABLES)
def test_a_phone_shows_a_whole_turn_and_selects_without_the_site(new_match, console, slug, seats):
    console.allow("ERR_INTERNET_DISCONNECTED", "htmx:", "WebSocket")
    match = new_match(slug, seats)
    match.play(2)
    page = match.open(**TOUCH, reduced_motion="reduce")
    page.context.set_offline(True)
    page.locator("[data-piece][data-can]").first.tap()
    assert page.locator('[data-piece][aria-pressed="true"]').count() > 0
    assert page.evaluate(MISFITS) == []
    page.set_viewport_size({"width": 640, "height": 360})
    page.evaluate("scrollTo(0, 0)")
    assert page.evaluate(MISFITS) == []
    page.get_by_role("button", name="Cancel").tap()
    assert page.locator('[data-piece][aria-pressed="true"]').count() == 0


@pytest.mark.parametrize("slug", ["soluna", "teatime", "yellowhouse"])
def test_an_opponents_move_flies_unless_motion_is_reduced(new_match, slug):
    match = new_match(slug)
    match.play(2)
    lively, still = (match.open(reduced_motion=wish) for wish in ["no-preference", "reduce"])
    revision = int(board(still, "revision"))
    for page in (lively, still):
        page.evaluate(COUNT_FLIGHTS)
    match.play(1)
    caught_up([lively, still], revision + 1)
    assert lively.evaluate("flights") > 0
    assert still.evaluate("animations") == 0


def test_the_rating_change_follows_the_last_move_and_leaves_its_pieces_in_flight(new_match):
    match = new_match("teatime", rated="on")
    page = match.open(match.players[0])
    page.evaluate(NOTE_ENDINGS)
    match.play()
    expect(page.locator(".seat-change")).to_have_count(2)
    expect(page.locator(".if-rated")).to_be_visible()
    expect(page.locator("#rematch")).to_have_count(1)
    expect(page.locator("#announcer")).to_contain_text("Your rating goes from 1500 to")
    assert page.evaluate("endings.every((table) => table.isConnected)")
    match.players[1].post(f"{match.path}rematch/")
    expect(page.locator("#rematch")).to_have_text("Join the rematch")
    assert page.evaluate("endings.length > 1 && endings.every((table) => table.isConnected)")


def test_a_press_outlives_the_opponents_gift(new_match):
    match = new_match("yellowhouse")
    page = match.open(match.players[1])
    expect(page.locator('.seat-light[data-state="here"]')).to_have_count(1)
    piece = f"#piece-{page.evaluate(READ_MOVES)[0]['picks'][0]}"
    page.evaluate("document.addEventListener('live:board', () => window.pushed = true)")
    page.mouse.move(**centre(page, piece))
    page.mouse.down()
    match.play(1)
    page.wait_for_function("() => window.pushed")
    page.mouse.up()
    caught_up([page], 2)
    expect(page.locator(piece)).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1280, "height": 800}])
def test_controls_stay_put_from_turn_to_turn(new_match, viewport):
    pages = new_match("yellowhouse").open_all(viewport=viewport)

    def places():
        return [pages[0].locator(part).bounding_box() for part in ["#actions", "#resign-summary"]]

    before = places()
    pages[0].locator("[data-piece][data-can]").first.click()
    assert places() == before
    pages[0].keyboard.press("Escape")
    for _ in range(4):
        play_a_move(pages, Random(0))
        assert places() == before


def test_the_second_half_of_a_double_click_does_not_press_a_new_button(new_match):
    match = new_match("soluna", rounds_to_win=1)
    match.play()
    page = match.open()
    page.mouse.move(**centre(page, "#rematch"))
    page.evaluate("addEventListener('submit', () => window.sent = true)")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert page.evaluate("[window.sent, location.pathname]") == [None, match.path]


def test_a_recap_hides_the_cards_beneath_it_from_the_keyboard(new_match):
    match = new_match("teatime")
    match.play(until=recap_is_open)
    page = match.open()
    expect(page.locator("[data-piece]").first).to_be_hidden()
    page.click(".recap > summary")
    expect(page.locator("[data-piece]").first).to_be_visible()


def test_an_annulment_is_spoken_and_the_match_no_longer_called_rated(new_match, site):
    match = new_match("soluna", rated="on")
    match.play(2)
    match.players[1].post(f"{match.path}resign/")
    page = match.open()
    expect(page.locator('.seat-light[data-state="here"]')).to_have_count(1)
    code = match.path.split("/")[2]
    site.python(f"from boardgames.matches.annulling import *; set_annulled({code!r}, True)")
    # Another process cannot reach this one's sockets, so the page has to ask.
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#announcer")).to_contain_text("annulled the match")
    expect(page.locator(".seat-change")).to_have_count(0)
    expect(page.locator(".if-rated")).to_be_hidden()
