from playwright.sync_api import expect

from tests.browser.audit import PHONE, audit
from tests.browser.table import READ_MOVES, choose

ONE_MOVE_LEFT = "S6S6--.----.---- p1 0-0 to1"
SEND = """(fields) => {
    const form = document.querySelector("#new-table");
    for (const [name, value] of Object.entries(fields)) {
        form.append(Object.assign(document.createElement("input"), { name, value }));
    }
    form.submit();
}"""
WIN_A_MATCH = """from boardgames.matches import finishing
from boardgames.matches.changing import locked
with locked("%s") as match:
    match.moves_made = [9, 9]
    finishing.finish(match, "resigned", leaver=1)"""


def test_the_even_bots_level_shows_at_the_board_after_a_result_and_where_it_is_chosen(
    site, new_visitor
):
    page = new_visitor(viewport=PHONE, reduced_motion="reduce")
    page.goto("/games/soluna/")
    page.get_by_role("button", name="Play now").click()
    expect(page.locator(".seat-level")).to_have_text("Level 1.0")
    site.python(WIN_A_MATCH % page.url.split("/")[-2])
    page.reload()
    expect(page.locator("#prompt")).to_contain_text("rises from 1.0 to 1.6")
    page.click("#rematch")
    expect(page.locator(".seat-level")).to_have_text("Level 1.6")
    page.goto("/games/soluna/")
    expect(page.locator(".even-chart circle")).to_have_count(2)
    audit(page)


def test_a_friend_sees_a_set_position_and_plays_it_out(new_visitor):
    host, friend = (new_visitor(viewport=PHONE, reduced_motion="reduce") for _ in range(2))
    host.goto("/games/soluna/")
    host.evaluate("document.querySelector('#new-table [name=nickname]').value = 'setter'")
    host.evaluate(SEND, {"position": ONE_MOVE_LEFT})
    host.wait_for_url("**/matches/*/")
    friend.goto(host.url)
    expect(friend.locator("#set-position")).to_be_visible()
    audit(friend)
    friend.fill("[name=nickname]", "solver")
    friend.click("#join")
    expect(host.locator("#prompt")).to_contain_text("Your turn")
    choose(host, host.evaluate(READ_MOVES)[0])
    expect(friend.locator("#prompt")).to_contain_text("does not count")
    friend.click("#log-start")
    expect(friend.locator("#earlier")).to_contain_text("step 0 of 1")
