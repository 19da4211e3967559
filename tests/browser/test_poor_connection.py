"""Whatever is delayed, lost or cut, a move is stored once and the page says only what it knows."""

import json
import re
import sqlite3
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import Route, expect

from tests.browser.audit import PHONE, audit
from tests.browser.proxy import Proxy, by_seed
from tests.browser.remote import log_in
from tests.browser.table import READ_MOVES, board, caught_up, choose, longest_move
from tests.browser.test_puzzles import WINNING

SOCKET = re.compile("/ws/matches/")
UNKNOWN = "No answer yet"
NOTE_MESSAGES = """new MutationObserver(() => {
    for (const line of document.querySelectorAll('#aside:not([hidden]), #delivery:not(:empty)')) {
        if (!said.includes(line.textContent)) said.push(line.textContent);
    }
}).observe(document, {subtree: true, childList: true, attributes: true});
window.said = [];"""


@pytest.fixture(autouse=True)
def _broken_connections(console):
    console.allow("net::ERR_", "WebSocket", "htmx:", "409")


@pytest.fixture
def proxy(site):
    with closing(Proxy(site)) as proxy:
        yield proxy


@pytest.fixture
def phone(new_visitor, proxy):
    page = new_visitor(base_url=proxy.url, viewport=PHONE, reduced_motion="reduce")
    page.add_init_script(NOTE_MESSAGES)
    return page


def sit(page, match, player=None):
    """The player, by default the one to move, opens the match and waits for its socket."""
    player = player or match.turn()[0]
    log_in(page, player, match.site.url)
    page.goto(match.path)
    expect(page.locator('.seat.own [data-state="here"]')).to_be_attached()
    return player


def lose_answers_to(page, address, times=1):
    """The site gets each request. A proxy cannot do this, as Chromium itself would ask again."""

    def lose(route):
        route.fetch()
        route.abort()

    page.route(address, lose, times=times)


def without_a_socket(page):
    page.route_web_socket(SOCKET, lambda socket: socket.close())
    page.reload()


def play_any(page):
    move = longest_move(page, Random(0))
    choose(page, move)
    return move["value"]


def alarms(page):
    """All that the page has said, but that it was sending, did not know yet, or now does."""
    truths = ("Sending…", UNKNOWN, "That has now arrived.")
    return [text for text in page.evaluate("said") if not text.startswith(truths)]


def stored_moves(site):
    with closing(sqlite3.connect(site.database)) as database:
        query = "select seat, text from matches_event where seat is not null order by number"
        return database.execute(query).fetchall()


@pytest.mark.parametrize(
    ("slug", "options", "share"),
    [("soluna", {"rounds_to_win": 2}, 0.5), ("teatime", {}, 0.5), ("yellowhouse", {}, 0.2)],
)
def test_a_whole_match_ends_with_each_move_stored_once_and_no_false_word(
    new_match, phone, proxy, slug, options, share
):
    match = new_match(slug, **options)
    me, other = match.players
    sit(phone, match, me)
    proxy.delay, proxy.fates = 0.01, by_seed(slug, share)
    random, meant = Random(0), []
    while (turn := match.turn())[0]:
        if turn[0] is other:
            match.play(1)
            continue
        decision = f'[data-version="{turn[1].version}"]'
        phone.wait_for_selector(f"#board{decision}", state="attached")
        move = longest_move(phone, random)
        choose(phone, move)
        meant.append(move["value"])
        phone.wait_for_selector(f"#board:not({decision})", state="attached")

    expect(phone.locator("#board")).to_have_attribute("data-status", "over")
    record = json.loads(me.get(f"{match.path}record.json").text)
    seat = record["players"].index("north")
    assert [event["move"] for event in record["events"] if event.get("seat") == seat] == meant
    expect(phone.locator("#log li")).to_have_count(len(record["events"]) + 1)
    assert alarms(phone) == []
    expect(phone.locator("#aside")).to_be_hidden()
    assert len(proxy.met) >= 3, proxy.met


def test_a_winning_move_on_a_slow_socket_shows_only_its_result(new_match, phone, proxy):
    match = new_match("soluna", rounds_to_win=1)
    while (turn := match.turn())[0]:
        page = turn[1]
        if page.text.count("data-piece=") <= 5:  # With so few stacks, any move may be the last.
            proxy.delay = 0
            sit(phone, match)
            proxy.delay = 0.6
            with phone.expect_response("**/move/") as repeat:
                play_any(phone)
            repeat.value.finished()
            expect(phone.locator(".stored, #rematch")).to_be_visible()
            assert alarms(phone) == []
        else:
            match.play(1)
    expect(phone.locator("#prompt-text")).to_contain_text("You win")
    expect(phone.locator("#aside")).to_be_hidden()


def test_a_move_waits_for_a_stopped_site_and_the_clock_says_so(new_match, phone, site):
    match = new_match("teatime", pace="180+0")
    match.play(2)
    sit(phone, match)
    site.kill()
    move = play_any(phone)
    expect(phone.locator("#aside")).to_contain_text(UNKNOWN)
    expect(phone.locator("#actions")).to_contain_text("Not confirmed yet")
    expect(phone.get_by_text("clocks get the time back")).to_be_in_viewport()
    mark = "clock => getComputedStyle(clock, '::after').content"
    assert phone.locator(".own .seat-clock").evaluate(mark) == '"?"'
    audit(phone)

    site.start()
    expect(phone.locator("#actions")).to_contain_text("Move saved.")
    assert [text for _, text in stored_moves(site)[2:]] == [move]
    expect(phone.locator("#connection")).to_be_hidden()
    assert alarms(phone) == []


def test_an_unsent_move_survives_a_reload(new_match, phone, site):
    sit(phone, new_match("soluna"))
    without_a_socket(phone)
    phone.route("**/move/", lambda route: route.abort())
    move = play_any(phone)
    expect(phone.locator("#aside")).to_contain_text(UNKNOWN)
    phone.reload()
    expect(phone.locator("#aside")).to_contain_text(UNKNOWN)
    expect(phone.locator("[data-picked]")).to_have_count(2)
    assert stored_moves(site) == []
    phone.unroute_all()
    expect(phone.locator("#actions")).to_contain_text("Move saved.")
    assert [text for _, text in stored_moves(site)] == [move]


def test_a_move_whose_answer_is_lost_is_found_to_have_counted(new_match, phone, site):
    sit(phone, new_match("teatime"))
    without_a_socket(phone)
    lose_answers_to(phone, "**/move/")
    move = play_any(phone)
    expect(phone.locator("#actions")).to_contain_text("Move saved.")
    assert [text for _, text in stored_moves(site)] == [move]
    assert alarms(phone) == []


def test_a_move_that_another_device_forestalled_is_not_called_saved(new_match, phone):
    match = new_match("soluna")
    player = sit(phone, match)
    without_a_socket(phone)
    held = []
    phone.route("**/move/", lambda route: held.append(route))
    unsent, other = phone.evaluate(READ_MOVES)[:2]
    version = board(phone, "version")
    choose(phone, unsent)
    player.post(f"{match.path}move/", move=other["value"], version=version)
    caught_up([phone], 2)
    expect(phone.locator(".stored")).to_have_count(0)
    held[0].continue_()
    expect(phone.locator("#aside")).to_contain_text("had already changed")
    expect(phone.locator(".stored")).to_have_count(0)


def test_a_resignation_far_down_the_page_says_how_it_stands_and_is_sent_again(new_match, phone):
    sit(phone, new_match("soluna"))
    phone.context.set_offline(True)
    phone.click("#resign-summary")
    phone.click("#resign-submit")
    expect(phone.locator("#prompt")).not_to_be_in_viewport()
    expect(phone.locator("#delivery")).to_contain_text(UNKNOWN)
    expect(phone.locator("#delivery")).to_be_in_viewport(ratio=1)
    audit(phone)
    phone.context.set_offline(False)
    expect(phone.locator("#prompt")).to_contain_text("resigned")
    expect(phone.locator("#delivery")).to_have_text("That has now arrived.")
    assert alarms(phone) == []


def test_time_whose_answer_is_lost_is_given_once(new_match, phone):
    sit(phone, new_match("soluna", pace="60+0"))
    lose_answers_to(phone, "**/give-time/")
    phone.click("#offers-summary")
    phone.get_by_role("button", name="15 seconds").click()
    expect(phone.locator("#delivery")).to_have_text("That has now arrived.")
    expect(phone.locator(".seat:not(.own) .seat-clock")).to_have_text("1:15")


def test_a_form_is_not_sent_again_long_after_its_tap(new_match, phone):
    sit(phone, new_match("soluna"))
    phone.clock.install()
    phone.route("**/resign/", lambda route: route.abort())
    phone.click("#resign-summary")
    phone.click("#resign-submit")
    expect(phone.locator("#delivery")).to_contain_text(UNKNOWN)
    phone.clock.fast_forward("03:00")
    expect(phone.locator("#delivery")).to_contain_text("may not have arrived")
    assert board(phone, "status") == "playing"


def test_a_refusal_is_brought_into_view(new_match, phone, console):
    console.allow("422")
    sit(phone, new_match("soluna", pace="60+0"))
    phone.click("#move-list-summary")
    phone.locator("#move").evaluate("list => list.selectedOptions[0].value = 'a>a'")
    phone.locator("#move-submit").evaluate("button => button.scrollIntoView()")
    expect(phone.locator("#prompt")).not_to_be_in_viewport()
    phone.click("#move-submit")
    expect(phone.locator("#aside.alarm")).to_be_in_viewport()


def test_a_puzzle_is_solved_though_every_first_answer_is_lost(phone, site):
    phone.goto("/puzzles/next/?game=soluna&grade=2")
    phone.wait_for_url(re.compile(r"/puzzles/\d+/"), timeout=90_000)
    seen = set()

    def lose_the_first(route):
        if route.request.method != "POST" or route.request.post_data in seen:
            return route.continue_()
        seen.add(route.request.post_data)
        route.fetch()
        return route.abort()

    phone.route(phone.url, lose_the_first)
    while board(phone, "phase") == "move":
        with closing(sqlite3.connect(site.database)) as database:
            wins = json.loads(database.execute(WINNING).fetchone()[0])
        unplayed = f':not([data-version="{board(phone, "version")}"])'
        choose(phone, next(m for m in phone.evaluate(READ_MOVES) if m["value"] in wins))
        phone.wait_for_selector(f'#board{unplayed}:not([data-phase="reply"])', state="attached")
    expect(phone.locator("#prompt-text")).to_contain_text("Solved!")
    assert any("action=reply" in form for form in seen)
    assert alarms(phone) == []


@pytest.mark.parametrize("fail", [Route.abort, lambda route: route.fulfill(status=503)])
def test_a_board_whose_catching_up_fails_does_not_wait_for_the_slow_poll(
    new_match, new_visitor, console, fail
):
    console.allow("503")
    match, page, held = new_match("soluna"), new_visitor(), []
    page.route("**/js/match.*js", lambda route: held.append(route))
    page.route(f"**{match.path}?revision=*", lambda route: fail(route), times=1)
    page.goto(match.path, wait_until="commit")
    revision = int(board(page, "revision"))
    match.play(1)
    while not held:
        page.wait_for_timeout(20)
    with page.expect_request(f"**{match.path}?revision=*"):
        held[0].continue_()
    caught_up([page], revision + 1)
