from playwright.sync_api import expect

from tests.browser.table import board, open_table

MOST_MOVES_IN_A_ROUND = 11


def test_a_match_is_played_with_javascript_off(new_player):
    host, other = (new_player(java_script_enabled=False).page for _ in range(2))
    other.goto(open_table(host, "soluna", rounds_to_win=1))
    other.get_by_role("button", name="Take a seat").click()
    host.get_by_role("link", name="See whether the match has started").click()

    mover, waiter = (host, other) if board(host, "version") else (other, host)
    for _ in range(MOST_MOVES_IN_A_ROUND):
        with mover.expect_navigation():
            mover.get_by_role("button", name="Play", exact=True).press("Enter")
        with waiter.expect_navigation():
            waiter.get_by_role("link", name="Refresh the board").press("Enter")
        if board(mover, "status") == "over":
            break
        mover, waiter = waiter, mover

    expect(mover.locator("#prompt")).to_contain_text("You win!")
    expect(waiter.get_by_role("button", name="Rematch")).to_be_visible()
