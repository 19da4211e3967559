"""What htmx sends and swaps, when answers are late, lost, or lead elsewhere."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.table import board, caught_up, open_table

SOCKET = re.compile("/ws/matches/")
BAN = """from boardgames.accounts.models import FOR_GOOD, User
from boardgames.moderation.sanctioning import impose
warden = User.objects.create(username="warden", is_moderator=True)
impose(warden, User.objects.get(username="north"), "ban", "Insults.", until=FOR_GOOD)"""


def resign(page):
    page.click("#resign-summary")
    page.click("#resign-submit")


def without_a_socket(page):
    page.route_web_socket(SOCKET, lambda socket: socket.close())
    page.reload()


def test_a_banned_player_whose_socket_is_down_is_led_to_their_standing(new_match, site, console):
    console.allow("403")
    match = new_match("soluna")
    page = match.open(match.players[0])
    without_a_socket(page)
    site.python(BAN)
    page.wait_for_url("**/standing/")
    expect(page.locator("main")).to_contain_text("Insults.")


def test_a_banned_player_in_the_queue_is_led_to_their_standing(new_player, site, console):
    console.allow("403")
    page = new_player().page
    page.click("#play-summary")
    page.get_by_role("group", name="Soluna").get_by_role("button").first.click()
    page.wait_for_url(re.compile("/pairing/"))
    site.python(BAN)
    # The socket and the queue's poll both lead there, and the later cuts the earlier short.
    expect(page).to_have_url(re.compile("/standing/$"))


def test_an_answer_that_is_older_than_the_board_is_not_shown(new_match):
    match = new_match("soluna")
    page, held = match.open(), []
    expect(page.locator('.seat-light[data-state="here"]')).to_have_count(1)
    page.route("**/cancel/", lambda route: held.append((route, route.fetch())))
    revision = int(board(page, "revision"))
    page.click("#offers-summary")
    page.click("#offer-cancel")
    caught_up([page], revision + 1)
    match.play(1)
    caught_up([page], revision + 2)
    [(route, answer)] = held
    page.evaluate("document.addEventListener('htmx:oobBeforeSwap', () => window.offered = true)")
    route.fulfill(response=answer)
    page.wait_for_function("() => window.offered")
    assert int(board(page, "revision")) == revision + 2


@pytest.mark.parametrize("fate", ["continue_", "abort"])
def test_a_form_that_a_push_replaced_still_says_why_it_failed(new_match, console, fate):
    console.allow("409", "ERR_FAILED", "htmx:")
    match = new_match("soluna")
    page, held = match.open(match.players[0]), []
    page.route("**/resign/", lambda route: held.append(route), times=1)
    resign(page)
    match.players[1].post(f"{match.path}resign/")
    expect(page.locator("#board")).to_have_attribute("data-status", "over")
    getattr(held[0], fate)()
    expect(page.locator("#aside")).to_contain_text("already over")
    result, reason = (page.locator(part).bounding_box() for part in ["#prompt-text", "#aside"])
    assert reason["y"] >= result["y"] + result["height"]


def test_a_member_joins_chats_and_resigns_in_one_page_and_goes_on_to_a_rematch(new_player):
    host, joiner = new_player().page, new_player().page
    path = open_table(host, "soluna")
    joiner.goto(path)
    expect(joiner.locator("#chat")).to_be_hidden()
    audit(joiner)
    joiner.evaluate("window.stayed = true")
    joiner.click("#join")
    joiner.click("#phrase-luck")
    expect(host.locator("#chat-lines bdi")).to_have_text(["Good luck!"])
    resign(joiner)
    expect(joiner.locator("#board")).to_have_attribute("data-status", "over")
    assert joiner.evaluate("window.stayed")

    joiner.click("#rematch")
    expect(joiner.locator("#board")).to_have_attribute("data-status", "waiting")
    assert not joiner.url.endswith(path)
    joiner.click("#leave")
    joiner.wait_for_url("/")


def test_a_message_that_was_lost_comes_back_to_its_field(new_match, console):
    console.allow("ERR_FAILED", "htmx:")
    page = new_match("soluna").open()
    page.clock.install()
    page.route("**/chat/", lambda route: route.abort())
    page.fill("#chat-text", "Hello")
    page.press("#chat-text", "Enter")
    expect(page.locator("#delivery")).to_contain_text("Trying again")
    page.clock.fast_forward("03:00")
    expect(page.locator("#delivery")).to_contain_text("may not have arrived")
    expect(page.locator("#chat-text")).to_have_value("Hello")
    page.unroute_all()
    page.press("#chat-text", "Enter")
    expect(page.locator("#chat-lines bdi")).to_have_text(["Hello"])
    expect(page.locator("#delivery")).to_be_empty()
    expect(page.locator("#chat-text")).to_be_focused()
