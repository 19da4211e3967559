import json
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from games.puzzling import puzzle_games
from tests.browser.audit import PHONE, audit
from tests.browser.table import READ_MOVES, board, choose

FITS = """() => {
    const bottom = (selector) => document.querySelector(selector).getBoundingClientRect().bottom;
    return bottom('#prompt-text') <= bottom('#prompt') && bottom('.actions') <= innerHeight;
}"""
WINNING = """select coalesce((select winning from puzzles_attempt), solutions)
    from puzzles_puzzle where not in_stock"""


def play(page, site, *, winning):
    with closing(sqlite3.connect(site.database)) as database:
        wins = json.loads(database.execute(WINNING).fetchone()[0])
    assert page.evaluate(FITS)
    choose(page, next(m for m in page.evaluate(READ_MOVES) if (m["value"] in wins) == winning))


@pytest.mark.parametrize("game", puzzle_games(), ids=lambda game: game.slug)
def test_a_visitor_solves_a_puzzle_on_a_phone(new_visitor, site, game):
    page = new_visitor(viewport=PHONE, reduced_motion="reduce")
    page.goto("/")
    page.get_by_label("Menu").click()
    page.get_by_role("link", name="Puzzles").click()
    page.wait_for_url("**/puzzles/")
    audit(page)
    page.get_by_role("form", name=game.title).get_by_role("button", name="Medium").click()
    page.wait_for_url(re.compile(r"/puzzles/\d+/"), timeout=90_000)  # Its search yields to all.
    audit(page)
    play(page, site, winning=False)
    expect(page.locator("#prompt-text")).to_contain_text("That move is wrong.")
    expect(page.locator("#rating .down")).to_be_in_viewport()
    expect(page.locator("#onward")).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_selector('[data-phase="move"]', state="attached")
    while board(page, "phase") == "move":
        unplayed = f':not([data-version="{board(page, "version")}"])'
        play(page, site, winning=True)
        page.wait_for_selector(f'#board{unplayed}:not([data-phase="reply"])', state="attached")
    expect(page.locator("#prompt-text")).to_contain_text("Solved!")
    expect(page.locator("#prompt-text")).to_contain_text("It comes back in 1 day.")
    expect(page.get_by_role("link", name="Next puzzle")).to_be_focused()
    assert page.evaluate(FITS)
    audit(page)
    page.get_by_role("link", name="Analyse this puzzle").click()
    page.wait_for_url(re.compile(rf"/games/{game.slug}/analysis/\?position="))


def test_a_new_site_finds_its_daily_puzzle(new_visitor, site):
    page = new_visitor()
    page.goto("/puzzles/daily/")
    page.wait_for_selector('[data-phase="move"]', state="attached", timeout=120_000)
