import pytest
from playwright.sync_api import expect

from games.registry import all_games
from tests.browser.table import READ_MOVES, choose, start_match

PHONE = {"width": 360, "height": 640}
FITS_WHEN_LONGER = """() => {
    const text = document.getElementById('prompt-text'), was = text.innerHTML;
    text.append(' ' + text.textContent.slice(0, text.textContent.length * 0.3));
    const bottom = (selector) => document.querySelector(selector).getBoundingClientRect().bottom;
    const fits = bottom('#prompt-text') <= bottom('#prompt') && bottom('.actions') <= innerHeight;
    text.innerHTML = was;
    return fits && document.documentElement.scrollWidth <= innerWidth;
}"""


def try_a_move(page, task, solves):
    moves = page.evaluate(READ_MOVES)
    move = next(move for move in moves if task.response_to(move["value"]).solves == solves)
    assert page.evaluate(FITS_WHEN_LONGER)
    choose(page, move)
    expect(page.locator("#prompt-text")).to_contain_text(str(task.response_to(move["value"]).text))
    expect(page.locator("#onward")).to_be_focused()
    assert page.evaluate(FITS_WHEN_LONGER)
    page.keyboard.press("Enter")


@pytest.mark.parametrize("game", [g for g in all_games() if g.lesson], ids=lambda game: game.slug)
def test_a_visitor_plays_a_lesson_through_on_a_phone(new_visitor, game):
    page = new_visitor(viewport=PHONE, reduced_motion="reduce")
    page.goto(f"/games/{game.slug}/lesson/")
    try_a_move(page, game.lesson.tasks[0], solves=False)
    for number, task in enumerate(game.lesson.tasks, start=1):
        expect(page.locator("#prompt-text")).to_contain_text(str(task.text))
        assert page.url.endswith(f"?step={number}")
        try_a_move(page, task, solves=True)
    page.wait_for_url(f"**/games/{game.slug}/")


def test_a_lesson_and_its_rules_work_without_javascript(new_visitor):
    page = new_visitor(java_script_enabled=False)
    page.goto("/games/soluna/lesson/")
    page.select_option("#move", "a>b")
    page.click("#move-submit")
    page.get_by_role("button", name="Next step").click()
    expect(page.get_by_text("Step 2 of 5")).to_be_visible()
    page.click("#rules-link")
    expect(page.locator("h1")).to_have_text("How to play Soluna")


def test_the_rules_open_over_a_match(new_player):
    page, _ = start_match([new_player(), new_player()], "soluna")
    address = page.url
    expect(page.locator("#rules")).to_have_count(0)
    page.click("#rules-link")
    expect(page.get_by_role("dialog").get_by_text("Bruno Faidutti")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#rules-link")).to_be_focused()
    assert page.url == address
