from random import Random

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.table import READ_MOVES, board, caught_up, choose, mover_of, start_match
from tests.faults.straining import full_disk


def test_a_move_that_meets_a_full_disk_says_so_and_is_sent_again(new_player, site, console):
    console.allow("503", "409")  # It asks whether the move that the board shows is its own.
    pages = start_match([new_player(), new_player()], "teatime")
    mover, reader = mover_of(pages), new_player().page
    revision = int(board(mover, "revision"))
    reader.goto("/games/soluna/")
    with full_disk(site):
        choose(mover, Random(0).choice(mover.evaluate(READ_MOVES)))
        expect(mover.locator("#aside")).to_contain_text("cannot save your move just now")
        expect(mover.get_by_role("button", name="Try again")).to_be_visible()
        reader.get_by_role("button", name="Open the table").click()
        expect(reader.locator("h1")).to_have_text("Back in a moment")
    caught_up(pages, revision + 1)
    expect(mover.locator("#aside")).to_be_hidden()
    audit(reader)
