"""A games night as its organiser, its players' phones and the big screen see it."""

import re

from playwright.sync_api import expect

from tests.browser.audit import PHONE, audit
from tests.browser.remote import log_in
from tests.script import Script

WALL = {"width": 1280, "height": 720}
# In place of a wait of 90 seconds for a first move.
RUN_OUT = """
from boardgames.matches.clock import Clock
from boardgames.matches.models import Match
match = Match.objects.get(seats__user__username="ghost")
match.clock = Clock(match.clock.left, tuple(due and due - 100 for due in match.clock.deadlines))
match.save()
"""


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def create(page):
    page.goto("/tournaments/")
    page.get_by_role("link", name="New tournament").click()
    page.fill("[name=name]", "Friday at the club")
    page.get_by_role("checkbox", name="Soluna").check()
    page.get_by_text("More options").click()
    page.fill("[name=rounds]", "2")
    page.check("[name=pause][value=manual]")
    audit(page)
    press(page, "Create the tournament")
    expect(page.locator("#now-title")).to_have_text("You are the organiser")
    return re.search(r"/tournaments/\w+/", page.url)[0]


def table_of(page, name):
    return page.locator("#round .pairing", has=page.locator("bdi", has_text=name))


def seat_together(desk, one, other):
    seated = table_of(desk, one).locator(".table-seats bdi").all_inner_texts()
    if other not in seated:
        desk.click("#swap-summary")
        desk.select_option("#choose-one", label=next(name for name in seated if name != one))
        desk.select_option("#choose-other", label=other)
        press(desk, "Swap them")
        expect(table_of(desk, one)).to_contain_text(other)
        expect(desk.locator("#swap-form")).to_be_hidden()


def settle(desk, winner):
    table_of(desk, winner).locator("summary").click()
    press(table_of(desk, winner), f"{winner} won")
    expect(table_of(desk, winner).locator(".first")).to_contain_text(winner)


def standing(page, name):
    return page.locator(".ranking li", has=page.locator(".rank-name", has_text=name))


def play_a_move(*pages):
    mover = next(page for page in pages if page.get_attribute("#board", "data-version"))
    mover.click("#move-list-summary")
    mover.click("#move-submit")


def test_a_whole_evening(site, new_player, new_visitor):
    desk = new_player("host").page
    path = create(desk)
    wall = new_visitor(viewport=WALL)
    wall.goto(f"{path}screen/")
    link = wall.locator(".screen-welcome .breakable").inner_text()

    def arrive(nickname):
        phone = new_visitor(viewport=PHONE)
        phone.goto(link)
        phone.fill("#nickname", nickname)
        press(phone, "Enter the tournament")
        expect(phone.locator("#chat")).to_be_visible()
        return phone

    # People come in: guests by the QR code, two with accounts, and one with no phone.
    ada, ben, cleo = map(arrive, ["Ada", "Ben", "Cleo"])
    north = new_player("north", viewport=PHONE).page
    north.locator(".tournament-row a", has_text="Friday at the club").click()
    press(north, "Enter the tournament")
    expect(north.locator("#now-title")).to_have_text("You are in")
    Script(site, "ghost").post(f"{path}join/")
    desk.click("#add-summary")
    desk.fill("#entrant-name", "Aunt Rose")
    desk.press("#entrant-name", "Enter")
    expect(wall.locator(".entrants li")).to_have_count(6)
    expect(desk.locator("#entrant-name")).to_have_value("")
    press(ada, "Good luck!")
    expect(north.locator("#chat-lines")).to_contain_text("Good luck!")
    audit(wall)

    # Round 1. Those on the tournament's page are taken to their boards, and the others are called.
    press(desk, "Show the seats first")
    expect(desk.locator("#round .pairing")).to_have_count(3)
    seat_together(desk, "Ada", "Ben")
    seat_together(desk, "Cleo", "Aunt Rose")
    expect(ada.locator("#now-title")).to_contain_text("against Ben")
    audit(desk)
    north.goto("/leaderboards/")
    press(desk, "Start round 1")
    north.locator("#call-bar .call[href*='/matches/']").click(delay=600)
    for phone in (ada, ben, north):
        expect(phone.locator("#board")).to_have_attribute("data-status", "playing")
        phone.wait_for_load_state()
    expect(cleo.locator("#now-title")).to_contain_text("Go to table")
    audit(cleo)

    small = wall.locator(".small-board", has_text="Ada")
    revision = small.get_attribute("data-revision")
    play_a_move(ada, ben)
    expect(small).not_to_have_attribute("data-revision", revision)
    audit(wall)

    # A latecomer, a real board, a match that ends, and a no-show.
    dan = arrive("Dan")
    expect(dan.locator("#now-title")).to_have_text("You play from the next round")
    press(cleo, "Cleo won")
    expect(cleo.locator("#now-title")).to_have_text("Your result is entered")
    press(table_of(desk, "Cleo"), "Confirm the result")
    expect(cleo.locator("#now")).to_contain_text("Your points in round 1: 1.")
    play_a_move(ada, ben)
    ben.click("#resign-summary")
    ben.locator("form[action$='/resign/'] button").click()
    expect(ada.locator("#to-tournament")).to_contain_text("Tap the board to stay")
    if north.get_attribute("#board", "data-version"):
        play_a_move(north)
        expect(north.locator("#board")).to_have_attribute("data-version", "")
    site.python(RUN_OUT)
    for phone in (ada, ben, north):
        expect(phone.locator("#now-title")).to_contain_text("Next round", timeout=30_000)
    expect(standing(desk, "ghost")).to_contain_text("Did not show up")
    expect(standing(desk, "north").locator("summary b")).to_contain_text("1")

    # The real board's result was the wrong way round.
    desk.locator(".rounds a", has_text="1").click()
    expect(desk.locator("#tables")).to_contain_text("Round 1")
    settle(desk, "Aunt Rose")
    expect(standing(cleo, "Cleo").locator("summary b")).to_contain_text("0")
    expect(cleo.locator("#acts")).to_contain_text("corrected")
    expect(wall.locator(".screen-tables")).to_contain_text("Dan")
    expect(wall.locator(".screen-tables")).not_to_contain_text("ghost")

    # Round 2, which the organiser settles.
    press(desk, "Start round 2")
    expect(desk.locator("#tables")).to_contain_text("Round 2")
    for seats in [one.all_inner_texts() for one in seats_in(desk)]:
        settle(desk, min(seats))
    expect(wall.locator(".podium .step-1")).to_contain_text("Ada")
    ada.goto(path)
    audit(ada)
    standing(ada, "Ada").locator("summary").click()
    expect(standing(ada, "Ada").locator("tfoot td").first).to_have_text("2")
    audit(wall)
    north.goto("/players/Ada/")
    expect(north.locator(".medal-1")).to_be_visible()
    audit(north)
    press(desk, "Run it again next week")
    expect(desk.locator("#ranking")).to_contain_text("Invited:")


def seats_in(page):
    return [seats.locator("bdi") for seats in page.locator("#round .table-seats").all()]


def test_what_is_half_typed_outlasts_other_peoples_news(site, new_visitor, console):
    console.allow("422")
    host = Script(site, "host")
    path = host.post("/tournaments/", name="Friday", game="soluna").location
    desk, phone = new_visitor(), new_visitor(viewport=PHONE)
    log_in(desk, host, site.url)
    desk.goto(path)
    phone.goto(path)
    desk.click("#add-summary")
    desk.fill("#entrant-name", "North")
    phone.fill("#nickname", "Ad")
    Script(site, "north").post(f"{path}join/")
    for page, field, typed in [(desk, "#entrant-name", "North"), (phone, "#nickname", "Ad")]:
        expect(page.locator(".entrants")).to_contain_text("north")
        expect(page.locator(field)).to_have_value(typed)
        expect(page.locator(field)).to_be_focused()
    desk.press("#entrant-name", "Enter")
    expect(desk.locator("#refusal")).to_contain_text("already has that name")
    expect(desk.locator("#entrant-name")).to_have_value("North")
    expect(desk.locator("#delivery")).to_be_empty()


def test_news_moves_a_page_only_when_it_calls(site, new_visitor):
    host, north = Script(site, "host"), Script(site, "north")
    terms = {"name": "Friday", "game": "soluna", "pause": "manual"}
    path = host.post("/tournaments/", **terms).location
    north.post(f"{path}join/")
    for number in range(9):
        host.post(f"{path}entrants/", name=f"Player {number}")
    host.post(f"{path}start/")
    desk, phone = new_visitor(viewport=PHONE), new_visitor(viewport=PHONE)
    for page, script in [(desk, host), (phone, north)]:
        log_in(page, script, site.url)
        page.goto(path)
    phone.locator("#standings").evaluate("title => title.scrollIntoView()")
    for number in (1, 2, 4):
        host.post(f"{path}result/", round=1, table=number, places="1,2")
    expect(desk.locator("#round .first")).to_have_count(3)
    desk.locator("#table-3").evaluate("table => table.scrollIntoView()")
    desk.click("#table-3 summary")
    desk.click("#table-3 [value='1,2']")
    expect(phone.locator("#round .first")).to_have_count(4)
    expect(desk.locator("#table-3 .first")).to_be_in_viewport()
    assert abs(phone.locator("#standings").bounding_box()["y"]) < 100

    desk.click("#table-5 summary")
    desk.click("#table-5 [value='1,2']")
    expect(desk.locator("#start")).to_be_in_viewport()
    expect(phone.locator("#now-title")).to_contain_text("Next round")
    expect(phone.locator("#now-title")).not_to_be_in_viewport()
    press(desk, "Start round 2")
    expect(phone.get_by_role("heading", name="Go to table")).to_be_in_viewport()


def test_an_organiser_needs_no_javascript(site, new_visitor):
    host = Script(site, "host")
    path = host.post("/tournaments/", name="Friday", game="soluna", format="knockout").location
    desk = new_visitor(java_script_enabled=False, viewport=PHONE)
    log_in(desk, host, site.url)
    desk.goto(path)
    for name in ("Aunt Rose", "Uncle Tom"):
        desk.click("#add-summary")
        desk.fill("#entrant-name", name)
        press(desk, "Add")
    press(desk, "Start round 1")
    table_of(desk, "Uncle Tom").locator("summary").click()
    press(desk, "Uncle Tom won")
    expect(desk.locator(".podium .step-1")).to_contain_text("Uncle Tom")


def test_the_big_screen_turns_its_own_pages(site, new_visitor):
    host = Script(site, "host")
    path = host.post("/tournaments/", name="Friday", game="soluna").location
    for number in range(20):
        host.post(f"{path}entrants/", name=f"Player {number}")
    host.post(f"{path}start/")
    wall = new_visitor(viewport=WALL, reduced_motion="reduce")
    wall.clock.install()
    wall.goto(f"{path}screen/")
    last = wall.locator(".screen-ranking li").last
    expect(last).not_to_be_in_viewport()
    wall.clock.run_for(9_000)
    expect(last).to_be_in_viewport()
    expect(last).to_have_css("opacity", "1")
