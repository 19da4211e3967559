"""News reaches a page that is already open."""

from playwright.sync_api import expect

from tests.browser.audit import PHONE, audit
from tests.browser.test_calls import answer_the_call, sql
from tests.faults.straining import eventually
from tests.script import Script

ALL_ON = {"name": "Boardgames", "registration": "open", "guests_allowed": "on"}


def administrator(site):
    chief = Script(site, "chief")
    sql(site, "UPDATE accounts_user SET is_staff = 1, is_superuser = 1 WHERE username = 'chief'")
    return chief


def switch(chief, **fields):
    assert chief.post("/administration/settings/", **ALL_ON, **fields).status == 302


def test_a_challenge_and_then_its_end_call_from_another_page(site, new_player):
    page = new_player(viewport=PHONE).page
    page.goto("/games/soluna/rules/")
    south = Script(site, "south")
    table = south.post("/games/teatime/tables/", opponent="north", pace="180+2").location
    expect(page.locator(".call")).to_contain_text("New challenge for you")
    audit(page)
    answer_the_call(page)
    expect(page.locator("#stakes")).to_contain_text("The match is casual and public.")
    page.goto("/games/soluna/rules/")
    # They count as at the table until the end of their visit is stored.
    visits = f"SELECT 1 FROM matches_presence WHERE place = '{table.split('/')[2]}'"
    eventually(lambda: not sql(site, f"{visits} AND until > datetime('now', '+1 second')"))
    south.post(f"{table}leave/")
    expect(page.locator(".call")).to_contain_text("south cancelled it.")


def test_a_gift_of_time_shows_on_a_phone_and_moves_nothing(new_match):
    match = new_match("soluna", pace="3d")
    mover = match.turn()[0]
    giver = next(player for player in match.players if player is not mover)
    page = match.open(mover, viewport=PHONE)
    table = page.locator("#table").bounding_box()
    giver.post(f"{match.path}give-time/")
    expect(page.locator("#remark")).to_contain_text("gave you 1 more day.")
    expect(page.locator("#remark")).to_be_in_viewport(ratio=1)
    assert page.locator("#table").bounding_box() == table
    audit(page)


def test_a_half_typed_message_outlasts_the_chat(site, new_match):
    chief, page = administrator(site), new_match("soluna").open()
    page.fill("#chat-text", "See you at ei")
    switch(chief)
    expect(page.locator("#chat")).to_contain_text("Chat is switched off on this site.")
    expect(page.locator("#chat-unsent")).to_have_value("See you at ei")
    expect(page.locator("#chat-unsent")).to_be_visible()
    audit(page)
    switch(chief, chat_allowed="on")
    expect(page.locator("#chat-text")).to_have_value("See you at ei")


def test_an_open_lobby_drops_a_game_that_goes_off_and_says_that_a_table_closed(site, new_player):
    chief, page = administrator(site), new_player().page
    page.locator(".game-card", has_text="Soluna").get_by_role("button", name="Invite").click()
    page.wait_for_url("**/matches/*/")
    lobby = page.context.new_page()
    lobby.goto("/")
    switch(chief, chat_allowed="on", games_off="soluna")
    expect(page.locator("#why-closed")).to_have_text("Soluna is switched off on this site.")
    expect(lobby.locator("#title-soluna")).to_have_count(0)
    switch(chief, chat_allowed="on")
    expect(lobby.locator("#title-soluna")).to_be_visible()
