import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.audit import PHONE, audit


def appoint(site, name):
    with closing(sqlite3.connect(site.database)) as database, database:
        database.execute("UPDATE accounts_user SET is_moderator = 1 WHERE username = ?", [name])


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.locator("main").get_by_role("link", name=name).first.click()
    page.wait_for_load_state()


def test_from_an_insult_to_a_report_a_mute_an_appeal_and_its_reversal(site, new_match, new_player):
    match = new_match("soluna")
    north, south = match.open_all(viewport=PHONE)
    warden, keeper = (new_player(name, viewport=PHONE).page for name in ("warden", "keeper"))
    appoint(site, "warden")
    appoint(site, "keeper")

    south.fill("#chat-text", "You play like a <b>turnip</b>")
    south.press("#chat-text", "Enter")
    north.locator("#chat-lines summary", has_text="<b>turnip</b>").click()
    north.locator("#chat-lines").get_by_role("link", name="Report").click()
    north.get_by_label("Insults or harassment").check()
    audit(north)
    press(north, "Send the report")
    expect(north.get_by_text("You will hear when")).to_be_visible()

    warden.goto("/moderation/")
    audit(warden)
    follow(warden, "south")
    press(warden, "Claim")
    expect(warden.get_by_text("Claimed by warden")).to_be_visible()
    expect(warden.locator(".reported")).to_contain_text("You play like a <b>turnip</b>")
    audit(warden)
    follow(warden, "Mute")
    audit(warden)
    press(warden, "Mute")
    expect(warden.get_by_text("No case is waiting.")).to_be_visible()

    expect(south.locator(".messages")).to_contain_text("Insulting or harassing other players.")
    expect(south.locator("#chat-text")).to_have_count(0)
    north.goto("/notifications/")
    expect(north.get_by_text("A moderator has acted on your report.")).to_be_visible()

    follow(south, "Read more or appeal")
    expect(south.get_by_text("In force")).to_be_visible()
    audit(south)
    follow(south, "Appeal")
    south.get_by_label("Why should this be undone?").fill("We are friends. It is an old joke.")
    press(south, "Send the appeal")
    expect(south.get_by_text("Waiting for an answer.")).to_be_visible()
    south.goto(match.path)

    keeper.goto("/moderation/appeals/")
    follow(keeper, "south")
    keeper.get_by_label("Grant, and undo it").check()
    keeper.get_by_label("Reason").fill("A misunderstanding.")
    audit(keeper)
    press(keeper, "Send the answer")
    expect(south.locator("#chat-text")).to_be_visible()
    follow(keeper, "Log")
    expect(keeper.locator(".items")).to_contain_text("Appeal granted")
    audit(keeper)


def test_the_header_counts_a_new_report_and_a_cheats_matches_are_annulled(
    site, new_match, new_player
):
    north, south = new_match("soluna").open_all(viewport=PHONE)
    warden = new_player("warden", viewport=PHONE).page
    appoint(site, "warden")
    warden.goto("/")
    site.python(
        "from boardgames.matches import finishing, models\n"
        "match = models.Match.objects.get()\n"
        "finishing.forfeit(match.code, match.seated[0].user)"
    )
    south.fill("#chat-text", "Too easy")
    south.press("#chat-text", "Enter")
    expect(north.locator("#chat-lines")).to_contain_text("Too easy")

    north.goto("/report/?player=south")
    expect(north.get_by_label("Which match is it about?")).to_contain_text("1 message from them")
    north.get_by_label("Computer help").check()
    audit(north)
    press(north, "Send the report")

    warden.get_by_role("link", name="Moderation: 1 waiting").click()
    follow(warden, "south")
    warden.goto(f"{warden.url}matches/")
    expect(warden.get_by_text("Soluna against north")).to_be_visible()
    audit(warden)
    follow(warden, "Annul all since a date")
    warden.get_by_label("From this day on").fill("2020-01-01")
    warden.get_by_label("Reason").select_option("computer")
    audit(warden)
    press(warden, "Annul these matches")
    expect(warden.get_by_text("1 match is annulled.")).to_be_visible()
    audit(warden)
