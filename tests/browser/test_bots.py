from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.table import MAX_MOVES, READ_MOVES, board, choose, close_recap

MY_TURN_OR_THE_END = '#board:is([data-status="over"], :not([data-version=""]))'


def play_now(new_visitor, title):
    page = new_visitor(reduced_motion="reduce")
    page.goto("/")
    page.locator(".game-card", has_text=title).get_by_role("button", name="Play a bot").click()
    page.wait_for_selector(MY_TURN_OR_THE_END, state="attached")
    page.wait_for_load_state()
    return page


def after_my_move(page, version):
    page.wait_for_selector(
        f'{MY_TURN_OR_THE_END}:not([data-version="{version}"])', state="attached"
    )


# A bot pauses before each move, so only the shortest game is played out.
@pytest.mark.parametrize(
    ("title", "moves"), [("Soluna", 6), ("Tea Time", MAX_MOVES), ("The Yellow House", 4)]
)
def test_a_visitor_goes_from_the_front_page_to_a_finished_match_and_tries_again(
    new_visitor, title, moves
):
    page, random = play_now(new_visitor, title), Random(0)
    for _ in range(moves):
        if not (version := board(page, "version")):
            break
        choose(page, random.choice(page.evaluate(READ_MOVES)))
        after_my_move(page, version)
    else:
        page.click("#resign-summary")
        page.get_by_role("button", name="Yes, resign").click()
    expect(page.locator("#board")).to_have_attribute("data-status", "over")

    finished = page.url
    page.click("#replay")
    page.click("#to-replay")
    expect(page.locator("#review")).to_be_visible()
    page.get_by_role("button", name="Try again from here").first.click()
    expect(page.locator("#board")).to_have_attribute("data-status", "playing")
    assert page.url != finished


def test_a_hint_selects_its_move_and_a_takeback_undoes_it(new_visitor):
    page = play_now(new_visitor, "Soluna")
    position, lines = page.text_content("#read-out"), page.locator("#log li").count()
    page.click("#hint")
    expect(page.locator("#prompt")).to_contain_text("Hint: Put the")
    expect(page.locator('[data-piece][aria-pressed="true"]')).to_have_count(2)
    audit(page)

    version = board(page, "version")
    page.get_by_role("button", name="Play this move").click()
    after_my_move(page, version)
    close_recap(page, lambda target: target.click())
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#read-out")).to_have_text(position)
    expect(page.locator("#log li")).to_have_count(lines)
