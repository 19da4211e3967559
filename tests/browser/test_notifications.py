from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.table import start_match

PHONE = {"width": 360, "height": 640}
BOXES = """() => [...document.querySelectorAll(".site-header nav > *, .brand, #stage")]
    .map((part) => part.getBoundingClientRect().toJSON()).filter((box) => box.width)"""


def test_a_result_rings_the_bell_of_another_match_and_moves_nothing(new_player):
    north, south = new_player("W" * 30, viewport=PHONE), new_player("south")
    start_match([north, south], "soluna")
    left_behind = south.page.url
    start_match([north, south], "teatime")
    page = north.page
    # Presence is stored once a second, and until then North still looks at this match.
    south.page.goto(left_behind)
    south.page.wait_for_timeout(1500)
    before = page.evaluate(BOXES)

    token = next(c["value"] for c in south.page.context.cookies() if c["name"] == "csrftoken")
    south.page.request.post(f"{left_behind}resign/", form={"csrfmiddlewaretoken": token})

    bell = page.get_by_role("link", name="Notifications: 1 unread")
    expect(bell).to_have_text("1")
    assert page.evaluate(BOXES) == before
    bell.click()
    expect(page.get_by_role("link", name="You won Soluna against south.")).to_be_visible()
    expect(page.locator(".bell")).to_have_text("")
    audit(page)
