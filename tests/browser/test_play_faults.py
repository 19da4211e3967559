"""What goes wrong between a page and the site, and must cost a player nothing."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    READ_MOVES,
    board,
    caught_up,
    choose,
    mover_of,
    play_a_move,
    start_match,
)

SOCKET = re.compile("/ws/matches/")


@pytest.fixture
def pages(new_player):
    """The pages of a match: first that of the player to move."""
    pages = start_match([new_player(), new_player()], "teatime")
    return sorted(pages, key=lambda page: page is not mover_of(pages))


def move_alone(page):
    play_a_move([page], Random(0))
    return board(page, "revision")


def test_a_double_click_plays_one_move_and_raises_no_alarm(pages):
    mover = pages[0]
    mover.click('[data-piece="a1"]')
    mover.dblclick("#send-0")
    caught_up(pages, 2)
    expect(mover.locator("#log li")).to_have_count(2)
    expect(mover.locator("#aside")).to_be_hidden()


def test_a_move_made_before_the_socket_opens_is_caught_up(pages):
    mover, waiter = pages
    waiter.clock.install()
    held = []
    waiter.route("**/js/match.*js", lambda route: held.append(route))
    waiter.reload(wait_until="commit")
    caught_up([waiter], 1)
    revision = move_alone(mover)
    waiter.clock.pause_at(waiter.evaluate("Date.now()") / 1000 + 10)  # No poll can help.
    held[0].continue_()
    caught_up([waiter], revision)


def test_a_forgotten_tab_stops_counting_as_present_but_keeps_its_board(pages):
    mover, waiter = pages
    light = mover.locator(".seat:not(.own) .seat-light")
    waiter.clock.install()
    waiter.reload()
    expect(light).to_have_attribute("aria-label", "Connected")
    hide = "value => Object.defineProperty(document, 'hidden', {value, configurable: true})"
    waiter.evaluate(hide, True)
    waiter.clock.fast_forward("16:00")
    expect(light).to_have_attribute("aria-label", "Not connected")
    caught_up([waiter], move_alone(mover))
    waiter.evaluate(hide, False)
    expect(light).to_have_attribute("aria-label", "Connected")


def test_a_socket_that_comes_back_brings_the_board_up_to_date(pages):
    mover, waiter = pages
    sockets = []
    waiter.route_web_socket(SOCKET, lambda socket: sockets.append(socket))
    with waiter.expect_response(re.compile("revision=")):
        waiter.reload()
    revision = move_alone(mover)
    assert board(waiter, "revision") != revision
    sockets[0].close()
    caught_up([waiter], revision)
    expect(waiter.locator("#log li")).to_have_count(2)


@pytest.mark.parametrize("cure", ["waking", "waiting"])
def test_a_socket_that_died_without_closing_is_found_out(pages, cure):
    mover, waiter = pages
    waiter.clock.install()
    waiter.route_web_socket(SOCKET, lambda socket: None)
    with waiter.expect_response(re.compile("revision=")):
        waiter.reload()
    revision = move_alone(mover)
    assert board(waiter, "revision") != revision
    if cure == "waking":
        waiter.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    else:
        waiter.clock.run_for(22_000)
    caught_up([waiter], revision)


def test_a_move_is_pending_until_stored_and_a_lost_one_can_be_retried(pages, console):
    console.allow("ERR_FAILED", "htmx:")
    mover, waiter = pages
    held = []
    mover.route_web_socket(SOCKET, lambda socket: socket.close())
    mover.reload()
    mover.route("**/move/", lambda route: held.append(route), times=1)
    choose(mover, mover.evaluate(READ_MOVES)[0])
    expect(mover.locator("#table[data-pending]")).to_be_visible()
    expect(mover.locator("#actions")).to_have_text("Sending…")

    mover.clock.install()
    mover.clock.pause_at(mover.evaluate("Date.now()") / 1000 + 10)  # Or it retries by itself.
    held[0].abort()
    expect(mover.locator("#aside")).to_contain_text("No answer yet")
    assert board(waiter, "revision") == "1"
    mover.get_by_role("button", name="Try again").click()
    caught_up(pages, 2)


def test_a_second_tab_and_a_killed_server_lose_nothing(pages, site, console):
    console.allow("ERR_CONNECTION", "ERR_EMPTY", "WebSocket", "htmx:")
    second_tab = pages[1].context.new_page()
    second_tab.goto(pages[1].url)
    tabs = [*pages, second_tab]
    play_a_move(tabs, Random(0))

    site.kill()
    expect(second_tab.locator("#connection")).to_be_visible()
    site.start()
    expect(second_tab.locator("#connection")).to_be_hidden()

    play_a_move(tabs, Random(0))
    for tab in tabs:
        expect(tab.locator("#log li")).to_have_count(3)


def test_a_selection_outlives_the_opponents_gift(new_player):
    first, second = pages = start_match([new_player(), new_player()], "yellowhouse")
    key = first.evaluate(READ_MOVES)[0]["picks"][0]
    first.click(f'[data-piece="{key}"]')
    choose(second, second.evaluate(READ_MOVES)[0])
    caught_up(pages, 2)
    expect(first.locator(f'[data-piece="{key}"]')).to_have_attribute("aria-pressed", "true")
    expect(first.locator(f'[data-piece="{key}"]')).to_be_focused()


def test_where_sockets_are_blocked_polling_plays_on_with_no_warning(new_match, console):
    console.allow("WebSocket", "ERR_FAILED", "htmx:")
    match = new_match("soluna")
    page = match.open()
    page.add_init_script("""window.WebSocket = class extends WebSocket {
        constructor() { super(`ws://${location.host}/ws/blocked/`); }
    }""")
    page.reload()
    page.route(f"**{match.path}*", lambda route: route.abort())
    expect(page.locator("#connection")).to_be_visible()
    page.unroute_all()
    match.play(1)
    caught_up([page], 2)
    expect(page.locator("#connection")).to_be_hidden()
