import re

from playwright.sync_api import expect

from tests.browser.table import mover_of, open_table, play_to_the_end

PHONE = {
    "viewport": {"width": 360, "height": 640},
    "has_touch": True,
    "is_mobile": True,
    "reduced_motion": "reduce",
}
COUNT_NOTES = """window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };"""


def test_a_guest_goes_from_a_copied_link_to_a_finished_match(new_player, new_visitor, site):
    host = new_player(origin=site.network_url, **PHONE).page
    host.add_init_script(COUNT_NOTES)
    host.goto("/accounts/preferences/")
    host.get_by_label("Play a sound").check()
    host.get_by_role("button", name="Save").tap()
    host.wait_for_url("/")
    open_table(host, "soluna", rounds_to_win=1)
    assert not host.evaluate("isSecureContext")
    host.get_by_role("button", name="Copy the link").tap()
    expect(host.get_by_text("Copied.")).to_be_visible()

    guest = new_visitor(**PHONE)
    guest.set_content("<input>")
    guest.press("input", "ControlOrMeta+v")
    guest.goto(guest.input_value("input"))
    guest.get_by_label("Your nickname").fill("Robin")
    guest.get_by_role("button", name="Take a seat").tap()
    pages = [host, guest]
    for page in pages:
        expect(page.locator("#board")).to_have_attribute("data-status", "playing")
        page.wait_for_load_state()
    expect(mover_of(pages)).to_have_title(re.compile("^Your turn"))
    expect(mover_of(pages).locator("#icon")).to_have_attribute("href", re.compile("icon-turn"))

    play_to_the_end(pages, press=lambda target: target.tap())

    assert host.evaluate("notes") > 0
    for page in pages:
        expect(page).to_have_title(re.compile("^Soluna"))
    guest.get_by_role("link", name="Keep my games").tap()
    later = new_visitor(**PHONE)
    later.goto(guest.input_value("#private-link"))
    later.get_by_role("button", name="Continue as Robin").tap()
    expect(later.locator(".site-header")).to_contain_text("Robin")


def test_a_visitor_sets_a_theme_and_has_their_time_zone_detected(new_visitor):
    page = new_visitor(timezone_id="Asia/Tokyo", color_scheme="light")
    page.goto("/")
    page.get_by_role("link", name="Language and preferences").click()
    page.get_by_label("Dark").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    assert "detected_zone=Asia/Tokyo" in page.evaluate("document.cookie")


def test_a_visitor_joins_from_the_lobby_and_the_host_sees_it_there(new_player, new_visitor):
    host, visitor = new_player().page, new_visitor()
    host.add_init_script("navigator.share = async (shared) => { window.shared = shared; }")
    visitor.goto("/")
    open_table(host, "soluna")
    host.get_by_role("button", name="Share").click()
    assert host.evaluate("shared.url") == host.url
    host.goto("/")

    visitor.get_by_role("button", name="Join").click()
    visitor.get_by_label("Your nickname").fill("Robin")
    visitor.get_by_role("button", name="Take a seat").click()

    expect(host.locator("#own-matches")).to_contain_text("Robin")
