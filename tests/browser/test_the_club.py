"""A member's pages, and what a phone adds to them."""

import json

from playwright.sync_api import expect

from tests.browser.audit import PHONE, audit
from tests.browser.remote import log_in
from tests.script import Script
from tests.services.clients import eventually

APPOINT = """from boardgames.accounts.models import User
User.objects.filter(username="chief").update(is_superuser=True)"""
TAGS = """async () => {
    const shown = await (await navigator.serviceWorker.ready).getNotifications();
    return shown.map(({ tag, body }) => `${tag} ${body}`).sort();
}"""
# Chromium loses a notice if it is asked for the list while it is putting that notice up.
COUNT_SHOWN = """() => {
    const show = registration.showNotification.bind(registration);
    registration.showNotification = (...notice) => show(...notice).then(() => self.shown++);
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def chief_of(site):
    chief = Script(site, "chief")
    site.python(APPOINT)
    return chief


def test_a_phones_first_screen_has_what_needs_me_who_is_here_and_a_way_to_play(site, new_player):
    chief, south = chief_of(site), new_player("south").page
    chief.post("/administration/news/", title="A new hall", text="See https://example.org/map")
    page = new_player("north", viewport=PHONE).page
    audit(page)
    challenge = chief.post("/games/soluna/tables/", opponent="north", pace="3d").location
    chief.post("/games/teatime/tables/")
    expect(page.locator("#open-tables li")).to_have_count(1)
    expect(south.locator("#open-tables li")).to_have_count(1)
    page.goto(challenge)
    press(page, "Accept")
    expect(page.locator("#board")).to_have_attribute("data-status", "playing")
    page.goto("/")
    for part in ("#own-list .picture svg", "#company a:text('south')", "#play-summary"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.click("#play-summary")
    audit(page)
    press(page, "Dismiss")
    expect(page.locator(".news-item")).to_have_count(0)
    for path in ("/players/", "/news/", "/leaderboards/", "/accounts/holiday/", "/notifications/"):
        page.goto(path)
        audit(page)


def test_an_administrators_pages_and_a_guests_way_into_a_members_only_site(new_site, new_visitor):
    site = new_site
    chief = chief_of(site)
    desk, phone = (new_visitor(base_url=site.url, viewport=PHONE) for _ in range(2))
    log_in(desk, chief, site.url)
    for path in ("/administration/", "/administration/news/", "/administration/settings/"):
        desk.goto(path)
        audit(desk)
    desk.check("[name=members_only][value=on]")
    press(desk, "Save")
    expect(desk.get_by_role("main")).to_contain_text("anyone can sign up")
    phone.goto("/")
    audit(phone)
    phone.goto(chief.post("/games/soluna/tables/").location)
    expect(phone.get_by_role("main")).not_to_contain_text("chief")
    audit(phone)
    phone.fill("#nickname", "Ada")
    press(phone, "Play as a guest")
    expect(phone.locator("#board")).to_have_attribute("data-status", "playing")
    phone.goto("/")
    audit(phone)


def test_an_untimed_matchs_picture_follows_its_moves(new_match):
    match = new_match("soluna")
    page = match.open()
    # Or the list that it fetches as its socket opens would bring the move.
    with page.expect_response(lambda answer: answer.request.headers.get("hx-trigger") == "company"):
        page.goto("/")
    picture = page.locator("#own-list .picture")
    before = picture.inner_html()
    match.play(1)
    eventually(lambda: picture.inner_html() != before)


def test_the_club_chat_is_live(new_player):
    north, south = (new_player(viewport=PHONE).page for _ in range(2))
    for page in (north, south):
        page.click("#to-chat")
    north.fill("#chat-text", "Anyone for tea?")
    north.press("#chat-text", "Enter")
    expect(south.locator("#chat-lines")).to_contain_text("Anyone for tea?")
    audit(south)


def test_one_phone_is_passed_around_and_the_hand_is_covered_between_turns(new_visitor):
    page = new_visitor(viewport=PHONE)
    page.goto("/games/yellowhouse/")
    page.click("#one-device summary")
    page.fill("#name-1", "Ada")
    page.fill("#name-2", "Aunt Rose")
    audit(page)
    press(page, "Start on this device")
    for name in ("Ada", "Aunt Rose"):
        expect(page.locator("#prompt-text")).to_contain_text(f"Pass the device to {name}")
        expect(page.locator(".yh-hand")).to_have_count(0)
        audit(page)
        page.click("#reveal")
        expect(page.locator(".yh-hand")).to_be_visible()
        if not page.locator("#move-submit").is_visible():
            page.click("#move-list-summary")
        page.click("#move-submit")
    expect(page.locator("#log li")).to_have_count(3)
    page.click("#take-back")
    expect(page.locator("#prompt-text")).to_contain_text("Pass the device to Aunt Rose")


def test_a_line_of_the_log_shows_its_position_and_one_tap_returns(new_match):
    match = new_match("soluna")
    page = match.open(viewport=PHONE)
    first = page.locator("#read-out").text_content()
    match.play(2)
    expect(page.locator("#log li")).to_have_count(3)
    page.locator("#log li").first.click()
    expect(page.locator(".earlier-frame")).to_have_attribute("aria-label", first)
    audit(page)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#earlier-title")).to_contain_text("step 2 of 3")
    page.click("#earlier-close")
    expect(page.locator("#earlier-dialog")).to_be_hidden()
    page.press("#look-back", "Enter")
    expect(page.locator("#earlier-title")).to_contain_text("step 3 of 3")
    page.goto(page.get_attribute("#look-back", "href"))
    audit(page)


def test_a_page_says_why_push_cannot_work(site, new_player):
    page = new_player(origin=site.network_url).page
    page.goto("/notifications/")
    expect(page.locator("#push [data-when]:visible")).to_contain_text("https address")


def test_the_service_worker_shows_one_notice_a_match_and_never_an_old_page(
    new_site, windowed_browser
):
    site = new_site
    north = Script(site, "north")
    table = north.post("/games/soluna/tables/").location
    context = windowed_browser.new_context(base_url=site.url, permissions=["notifications"])
    page = context.new_page()
    log_in(page, north, site.url)
    tools, registrations = context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda told: registrations.extend(told["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    page.goto("/notifications/")
    expect(page.locator("#push-on")).to_be_visible()
    [worker] = context.service_workers
    worker.evaluate(COUNT_SHOWN)

    def shown_after(push, expected):
        if push:
            worker.evaluate("self.shown = 0")
            data = json.dumps({"title": "Club", **push})
            where = {"origin": site.url, "registrationId": registrations[0]["registrationId"]}
            tools.send("ServiceWorker.deliverPushMessage", where | {"data": data})
            eventually(lambda: worker.evaluate("self.shown"))
        eventually(lambda: page.evaluate(TAGS) == expected)

    shown_after({"path": table, "body": "first"}, [f"{table} first"])
    shown_after({"path": "/news/", "body": "news"}, [f"{table} first", "/news/ news"])
    shown_after({"path": table, "body": "second"}, [f"{table} second", "/news/ news"])
    page.goto(table)
    shown_after(None, ["/news/ news"])

    site.stop()
    page.goto(table)
    expect(page.get_by_role("heading")).to_have_text("No connection")
    audit(page)
    site.start()
    page.get_by_role("link", name="Try again").click()
    expect(page.locator("#board")).to_be_visible()
    context.close()
