"""What a small phone must still show."""

from playwright.sync_api import expect

from tests.browser.remote import recap_is_open
from tests.browser.table import choose
from tests.script import Script

SMALL = {"viewport": {"width": 360, "height": 560}}
FITS = "e => e.clientWidth > 1 && e.scrollWidth <= e.clientWidth"


def all_fit(page, selector):
    """In one step, or a bot's move could replace an element between finding and measuring it."""
    fits = page.evaluate(f"s => [...document.querySelectorAll(s)].map({FITS})", selector)
    return set(fits) == {True}


def test_soluna_asks_who_starts_only_once_the_new_throw_shows(new_match):
    match = new_match("soluna", next_round="loser-chooses")
    match.play(until=recap_is_open)
    page = match.open(**SMALL)
    question = page.locator("#prompt-text").get_by_text("choose who starts")
    answer = page.get_by_role("button", name="I start")
    expect(question).to_be_hidden()
    expect(answer).to_be_hidden()
    page.locator(".recap > summary").click()
    expect(question).to_be_visible()
    expect(answer).to_be_visible()


def test_four_at_tea_time_keep_their_names_and_cards_large_enough_to_tap(new_match):
    page = new_match("teatime", seats=4).open(**SMALL)
    assert all_fit(page, ".seat-name, .tea-guest .tea-name")
    assert page.locator(".tea-card").first.bounding_box()["width"] >= 44


def test_the_yellow_house_names_its_rows(new_match):
    page = new_match("yellowhouse").open(**SMALL)
    assert all_fit(page, ".yh-lane strong")


def test_an_invitation_names_the_site_and_says_that_it_is_one(site, new_visitor):
    page = new_visitor(**SMALL)
    page.goto(Script(site, "north").post("/games/soluna/tables/").location)
    expect(page.locator("#prompt-text")).to_have_text("You are invited to play with north.")
    assert all_fit(page, ".brand span")
    page.get_by_label("Menu").click()
    expect(page.get_by_role("banner").get_by_role("link", name="Sign up")).to_be_visible()


def test_a_replay_shows_the_whole_of_a_long_step(new_match):
    match = new_match("teatime")
    match.play(2)
    match.players[0].post(f"{match.path}resign/")
    page = match.open(**SMALL)
    page.goto(f"{match.path}replay/")
    step = page.locator(".replay #prompt-text")
    step.evaluate("e => e.textContent = 'north discards a colliding pair. '.repeat(9)")
    assert step.evaluate("e => e.scrollHeight <= e.clientHeight")


def test_a_long_result_is_not_hidden_by_the_board(new_match):
    match = new_match("soluna")
    match.play(2)
    match.players[0].post(f"{match.path}resign/")
    result = match.open(**SMALL).locator("#prompt-text")
    result.evaluate("e => e.textContent = 'north resigned, so south wins. '.repeat(9)")
    last_line_is_on_top = """e => {
        const {x, width, bottom} = e.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, bottom - 4) === e;
    }"""
    assert result.evaluate(last_line_is_on_top)


def test_the_yellow_houses_lesson_ends_with_no_cards_to_tap(new_visitor):
    page = new_visitor(**SMALL)
    page.goto("/games/yellowhouse/lesson/?step=7")
    choose(page, {"value": "claim inspiration", "picks": ["inspiration"]})
    expect(page.locator("#onward")).to_contain_text("You are ready")
    expect(page.locator("[data-piece]")).to_have_count(0)


def test_a_hints_reason_leaves_the_whole_board_above_its_buttons(new_match):
    page = new_match("yellowhouse", bot=1).open(**SMALL)
    page.wait_for_selector("#hint:enabled")
    page.click("#hint")
    expect(page.locator("#hint-reason")).to_be_in_viewport(ratio=1)
    table, actions = (page.locator(part).bounding_box() for part in ["#table", "#actions"])
    assert table["y"] + table["height"] <= actions["y"]
    assert page.evaluate("scrollY") > 0
    expect(page.locator(".tap-shield")).to_have_count(0)  # Playwright would scroll to get past it.
    page.locator("#actions [data-move]").first.click()
    expect(page.locator("#hint-reason")).to_have_count(0)
    assert page.evaluate("scrollY") == 0


def test_a_timed_table_of_four_shows_the_even_bots_level_and_its_whole_name(new_match):
    page = new_match("teatime", seats=4, bot="even", pace="600+5").open(**SMALL)
    expect(page.locator(".seat-level").first).to_be_visible()
    assert all_fit(page, ".seat-name")
