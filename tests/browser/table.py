"""Opening, joining and playing a match as people do: through the page."""

import re
from random import Random

from playwright.sync_api import Error, expect

MAX_MOVES = 600
READ_MOVES = """() => [...document.querySelectorAll('#move option')].map(
    ({value, dataset}) => ({
        value, picks: dataset.picks?.split(' ').filter(Boolean) ?? value.match(/\\w+/g)}))"""


def open_table(page, slug, **choices):
    page.goto(f"/games/{slug}/")
    for name, value in choices.items():
        page.evaluate("document.querySelectorAll('form details').forEach(d => d.open = true)")
        page.check(f'#new-table [name={name}][value="{value}"]')
    page.get_by_role("button", name="Open the table").click()
    page.wait_for_url(re.compile(r"/matches/"))
    return re.search(r"/matches/\w+/", page.url)[0]


def start_match(players, slug, **choices):
    """Returns the players' pages, each showing the first board."""
    pages = [player.page for player in players]
    path = open_table(pages[0], slug, **choices)
    for page in pages[1:]:
        page.goto(path)
        page.get_by_role("button", name="Take a seat").click()
    for page in pages:
        expect(page.locator("#board")).to_have_attribute("data-status", "playing")
        page.wait_for_load_state()
    return pages


def board(page, name):
    return page.get_attribute("#board", f"data-{name}")


def mover_of(pages):
    return next(page for page in pages if board(page, "version"))


def close_recap(page, press):
    recap = page.locator(".recap[open] > summary")
    if recap.count():
        press(recap)


def click(target):
    """A real click, without Playwright's wait for two still frames. A covered piece misses it."""
    if target.page.locator(".tap-shield").count():
        target.click()  # It waits, if its place is shielded from the last click.
        return
    try:
        target.click(force=True)
    except Error as error:
        # A forced click is not tried again when a new board has just replaced its target.
        if not re.search("not visible|not attached|outside of the viewport", error.message):
            raise
        target.click(force=True)


def choose(page, move, press=click):
    """Pick a move's pieces, and press its button if it has one."""
    close_recap(page, press)
    for count, key in enumerate(move["picks"], start=1):
        piece = page.locator(f'[data-piece="{key}"]')
        if int(piece.get_attribute("data-picked") or 0) < move["picks"][:count].count(key):
            press(piece)
    button = page.locator(f'#actions [data-move="{move["value"]}"]')
    if button.count():
        press(button)


def caught_up(pages, revision):
    for page in pages:
        page.wait_for_selector(f'#board[data-revision="{revision}"]', state="attached")


def longest_move(page, random):
    """Moves that use many pieces are preferred, which keeps matches short."""
    moves = page.evaluate(READ_MOVES)
    most = max(len(move["picks"]) for move in moves)
    return random.choice([move for move in moves if len(move["picks"]) == most])


def play_a_move(pages, random, **how):
    page = mover_of(pages)
    revision = int(board(page, "revision"))
    choose(page, longest_move(page, random), **how)
    caught_up(pages, revision + 1)


def play_to_the_end(pages, **how):
    random = Random(0)
    for _ in range(MAX_MOVES):
        if board(pages[0], "status") == "over":
            return
        play_a_move(pages, random, **how)
    raise AssertionError("The match did not end.")
