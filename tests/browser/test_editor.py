from playwright.sync_api import expect

from tests.browser.audit import PHONE, audit

STACKS = ["sun stack of 4", "moon stack of 4", "star stack of 2", "comet stack of 2"]
POSITION = "S4M4T2C2.----.---- p1 0-0 to4"


def key(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_position_is_set_up_by_hand_and_then_analysed(new_visitor):
    page = new_visitor(viewport=PHONE, has_touch=True)
    page.goto("/games/soluna/editor/")
    key(page, STACKS[0]).tap()
    expect(page.locator("#verdict")).to_contain_text("these stacks add up to 4")
    audit(page)

    held = []
    page.route("**/editor/?*", lambda route: held.append(route), times=1)
    for stack in STACKS[1:]:
        key(page, stack).tap()
    held[0].continue_()  # The last two taps came before the answer to the first.
    expect(page.get_by_label("The position as text")).to_have_value(POSITION)

    page.get_by_role("link", name="Analyse").tap()
    page.wait_for_url("**/analysis/?position=*")
    expect(page.locator(".places button")).to_have_count(len(STACKS))
    page.go_back()
    expect(page.get_by_label("The position as text")).to_have_value(POSITION)


def test_taps_are_kept_while_the_site_is_out_of_reach(new_visitor, console):
    console.allow("ERR_INTERNET_DISCONNECTED", "htmx:afterRequest", "htmx:sendError")
    page = new_visitor(viewport=PHONE)
    page.goto("/games/teatime/editor/")
    page.context.set_offline(True)
    key(page, "Hatter").click()
    expect(page.locator("#verdict")).to_contain_text("Your taps are kept")
    key(page, "Queen").click()
    page.context.set_offline(False)
    expect(key(page, "b1: mirrored Queen")).to_be_visible()
    expect(key(page, "a1: Hatter")).to_be_visible()
    audit(page)


def test_the_keyboard_keeps_its_place_and_a_fold_stays_open(new_visitor):
    page = new_visitor()
    page.goto("/games/yellowhouse/editor/")
    page.get_by_text("Gifts and played cards").press("Enter")
    page.locator("#tap-hands-4").press("Enter")
    expect(key(page, "Player 1, money: 4")).to_be_visible()
    page.keyboard.press("Enter")
    expect(key(page, "Player 1, inspiration: 4")).to_be_visible()
    expect(page.get_by_text("Given by")).to_be_visible()
    audit(page)


def test_it_works_without_javascript(new_visitor):
    page = new_visitor(viewport=PHONE, java_script_enabled=False)
    page.goto("/games/soluna/editor/")
    for stack in STACKS:
        with page.expect_navigation():
            key(page, stack).press("Enter")
    expect(page.get_by_label("The position as text")).to_have_value(POSITION)
    expect(key(page, STACKS[-1])).to_be_focused()
