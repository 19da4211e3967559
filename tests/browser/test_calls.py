"""Whatever page a player is on, they learn that a match needs them, or of their standing."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.audit import PHONE, audit
from tests.browser.test_pairing import look_for_an_opponent
from tests.faults.straining import eventually
from tests.script import Script

CLOCK = re.compile(r"\d:\d\d")
COUNT_NOTES = """window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };"""
HIDE = "Object.defineProperty(document, 'hidden', {value: true, configurable: true})"
SHOW = "delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))"


def sql(site, statement):
    with closing(sqlite3.connect(site.database)) as database, database:
        return database.execute(statement).fetchall()


def sanction(site, kind):
    warden = Script(site, "warden")
    sql(site, "UPDATE accounts_user SET is_moderator = 1 WHERE username = 'warden'")
    [(north,)] = sql(site, "SELECT id FROM accounts_user WHERE username = 'north'")
    given = warden.post(f"/moderation/players/{north}/{kind}/", reason="Rude words.", hours=24)
    assert given.status == 302


def open_table(page, pace="180+2"):
    token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
    fields = {"pace": pace, "csrfmiddlewaretoken": token}
    return page.request.post("/games/soluna/tables/", form=fields, max_redirects=0).headers[
        "location"
    ]


def answer_the_call(page):
    """A bar ignores a tap in its first half second, but never a key."""
    page.locator(".call").press("Enter")


def test_a_lesson_keeps_the_table_and_calls_back_to_it(site, new_player):
    page = new_player(viewport=PHONE).page
    sql(site, "UPDATE accounts_user SET sound = 1")
    page.add_init_script(COUNT_NOTES)
    table = open_table(page)
    page.goto(table)
    page.click("#to-lesson")
    page.wait_for_url("**/lesson/*")
    expect(page.locator(".call")).to_contain_text("Waiting for players")
    page.click("#progress")
    audit(page)
    board = page.locator("#table").bounding_box()

    south = Script(site, "south")
    south.post(f"{table}join/")
    if (theirs := south.get(table)).version:
        south.post(f"{table}move/", move=theirs.moves[0], version=theirs.version)
    expect(page.locator(".call-turn")).to_contain_text("Your match has started")
    expect(page.locator(".call-clock")).to_have_text(CLOCK)
    expect(page).to_have_title(re.compile("^Your turn"))
    assert page.evaluate("notes") > 0
    assert page.locator("#table").bounding_box() == board
    audit(page)
    eventually(lambda: sql(site, "SELECT shown FROM matches_seat WHERE number = 0") == [(1,)])
    page.click(".call")
    page.wait_for_url(f"**{table}")
    expect(page.locator(".call")).to_have_count(0)


def test_another_page_keeps_a_place_in_the_queue_and_is_called_to_its_match(site, new_player):
    page = new_player().page
    look_for_an_opponent(page)
    page.goto("/games/teatime/rules/")
    expect(page.locator(".call")).to_contain_text("Looking for an opponent")
    [(pace,)] = sql(site, "SELECT pace_text FROM lobby_seek")
    # Two are paired only if both have asked since the second came.
    south = Script(site, "south")
    place = south.post("/games/soluna/pairing/", pace=pace).location
    match = eventually(lambda: south.get(place).location)
    expect(page.locator(".call")).to_contain_text("Your match has started")
    eventually(lambda: not sql(site, "SELECT id FROM lobby_seek"))
    answer_the_call(page)
    page.wait_for_url(f"**{match}")
    expect(page.locator("#board")).to_have_attribute("data-status", "playing")
    expect(page.locator(".messages")).to_have_count(0)


def test_a_page_with_no_socket_is_called_too(site, new_player):
    page = new_player().page
    page.route_web_socket(re.compile("/ws/"), lambda socket: socket.close())
    table = open_table(page)
    page.goto("/leaderboards/")
    Script(site, "south").post(f"{table}join/")
    expect(page.locator(".call")).to_contain_text("Your match has started")


def test_another_matchs_page_is_called_over_its_one_socket(new_match):
    slow = new_match("teatime", pace="3d")
    north, south = slow.players
    page, sockets = slow.open(north, viewport=PHONE), []
    page.goto("about:blank")
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.goto(slow.path)
    live = north.post("/games/soluna/tables/", pace="180+2").location
    south.post(f"{live}join/")
    expect(page.locator(".call")).to_contain_text("Your match has started")
    assert all(slow.path in url for url in sockets)
    assert page.evaluate(
        "document.querySelector('.actions').getBoundingClientRect().bottom <= innerHeight"
    )
    answer_the_call(page)
    page.wait_for_url(f"**{live}")


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1280, "height": 1200}])
def test_a_bar_that_comes_and_goes_leaves_the_board_where_it_is(new_match, viewport):
    match = new_match("soluna", pace="3d")
    north = match.players[0]
    page = match.open(north, viewport=viewport)
    board = page.locator("#table").bounding_box()
    table = north.post("/games/soluna/tables/", pace="180+2").location
    expect(page.locator(".call")).to_be_in_viewport()
    assert page.locator("#table").bounding_box() == board
    north.post(f"{table}leave/")
    expect(page.locator(".call")).to_have_count(0)
    assert page.locator("#table").bounding_box() == board


def test_a_bar_that_was_there_first_leaves_the_board_where_it_is(new_match):
    match = new_match("soluna", pace="3d")
    north = match.players[0]
    table = north.post("/games/soluna/tables/", pace="180+2").location
    page = match.open(north, viewport=PHONE)
    expect(page.locator(".call")).to_be_visible()
    board = page.locator("#table").bounding_box()
    north.post(f"{table}leave/")
    expect(page.locator(".call")).to_have_count(0)
    assert page.locator("#table").bounding_box() == board


def test_an_offer_to_cancel_does_not_cover_a_call(new_match):
    match = new_match("soluna", pace="3d")
    north, south = match.players
    south.post(f"{match.path}cancel/")
    south.post(north.post("/games/soluna/tables/", pace="180+2").location + "join/")
    page = match.open(north, viewport=PHONE)
    call, offer = (page.locator(part).bounding_box() for part in (".call", ".offer"))
    assert call["y"] + call["height"] <= offer["y"]


def test_the_next_match_is_offered_only_when_one_awaits(new_match):
    match = new_match("soluna", pace="3d")
    page = match.open(north := match.players[0])
    expect(page.locator("#next-match")).to_be_hidden()
    match.another_turn_for(north)
    page.evaluate(SHOW)
    expect(page.locator("#next-match")).to_be_visible()


def test_the_rules_show_the_turn_and_the_clock_and_back_closes_them(new_match):
    match = new_match("soluna", pace="180+2")
    page = match.open(viewport=PHONE)
    page.click("#rules-mark")
    expect(page.locator("#rules-turn.mine b")).to_have_text(CLOCK)
    match.play(1)
    expect(page.locator("#rules-turn:not(.mine)")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert page.url.endswith(match.path)


def test_a_new_name_reaches_the_opponents_board_log_and_chat(site, new_match):
    match = new_match("soluna")
    north, south = match.players
    match.play(2)
    north.post(f"{match.path}chat/", text="Good evening")
    page = match.open(south)
    sanction(site, "rename")
    expect(page.locator("#chat-lines")).to_contain_text("Player-")
    expect(page.locator("#seat-0")).to_contain_text("Player-")
    expect(page.locator("#stage")).not_to_contain_text("north")


def test_a_warning_shows_on_any_page_and_keeps_what_is_typed(site, new_player):
    page = new_player().page
    page.goto("/replays/")
    page.fill("textarea", "half a record")
    sanction(site, "warn")
    expect(page.locator(".call")).to_contain_text("A decision about your account")
    expect(page.locator("textarea")).to_have_value("half a record")
    answer_the_call(page)
    expect(page.get_by_text("Rude words.")).to_be_visible()


def test_a_tab_that_nobody_sees_does_not_read_a_warning(site, new_player):
    page = new_player().page
    page.evaluate(HIDE)
    sanction(site, "warn")
    expect(page.locator(".call")).to_contain_text("A decision about your account")
    assert sql(site, "SELECT seen_at FROM moderation_sanction") == [(None,)]
    page.evaluate(SHOW)
    expect(page.get_by_text("Rude words.")).to_be_visible()


@pytest.mark.parametrize("sockets", [True, False])
def test_a_ban_reaches_any_page(site, new_player, console, sockets):
    console.allow("WebSocket", "403")
    page = new_player().page
    if not sockets:
        page.route_web_socket(re.compile("/ws/"), lambda socket: socket.close())
    open_table(page)
    page.goto("/leaderboards/")
    sanction(site, "ban")
    expect(page.locator("h1")).to_have_text("Your account is banned")


def test_the_chat_comes_back_as_a_mute_runs_out(site, new_match):
    match = new_match("soluna")
    sql(site, "UPDATE accounts_user SET muted_until = datetime('now', '+1 hour')")
    page = match.open()
    expect(page.locator("#chat-writing")).to_contain_text("You are muted")
    sql(site, "UPDATE accounts_user SET muted_until = datetime('now', '+2 seconds')")
    page.evaluate(SHOW)
    expect(page.locator("#chat-text")).to_be_visible()
