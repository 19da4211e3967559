from playwright.sync_api import expect

from tests.browser.audit import PHONE, audit
from tests.browser.table import start_match

LONG_WORD = "<i>" + "w" * 200


def say(page, text):
    page.fill("#chat-text", text)
    page.press("#chat-text", "Enter")
    expect(page.locator("#chat-lines li").last).to_contain_text(text)


def test_two_people_chat_in_their_own_languages_until_one_blocks_the_other(new_player):
    north, south = new_player(), new_player(viewport=PHONE)
    cut_off = []

    def relay(route):
        server = route.connect_to_server()
        server.on_message(lambda text: cut_off or route.send(text))
        sockets.append(route)

    sockets = []
    south.page.route_web_socket("**/ws/matches/**", relay)
    laptop, phone = start_match([north, south], "soluna")
    laptop.context.add_cookies([{"name": "django_language", "value": "de", "url": laptop.url}])
    laptop.reload()
    expect(laptop.locator("html")).to_have_attribute("lang", "de")

    # A phrase is read in each one's language, and the phone shows it without moving the board.
    board = phone.locator("#table").bounding_box()
    german = laptop.inner_text("#phrase-luck")
    laptop.dblclick("#phrase-luck")
    expect(laptop.locator("#chat-lines bdi")).to_have_text([german])
    expect(phone.locator("#chat-lines bdi")).to_have_text(["Good luck!"])
    expect(phone.locator("#chat-unread")).to_have_text("1")
    expect(phone.locator("#chat-unread")).to_be_in_viewport()
    assert phone.locator("#table").bounding_box() == board
    phone.click("#chat-bell")
    expect(phone.locator("#chat-unread")).to_be_empty()

    # What a dropped socket missed arrives, is spoken once, and leaves a draft alone.
    phone.fill("#chat-text", "Thank y")
    cut_off.append(True)
    say(laptop, LONG_WORD)
    expect(phone.locator("#chat-lines li")).to_have_count(1)
    cut_off.clear()
    sockets[-1].close()
    expect(phone.locator("#chat-lines bdi")).to_have_text(["Good luck!", LONG_WORD])
    expect(phone.locator("#chat-text")).to_have_value("Thank y")
    say(phone, "Thank you")
    expect(laptop.locator("#chat-lines li").last).to_contain_text("Thank you")
    assert phone.text_content("#announcer").count(LONG_WORD) == 1
    assert "Thank you" not in phone.text_content("#announcer")
    audit(laptop)

    phone.locator("#chat-lines summary").last.click()
    phone.get_by_role("button", name="Block north").click()
    expect(phone.locator("#chat-lines bdi")).to_have_text(["Thank you"])
    phone.click("#chat-switch")
    expect(phone.locator("#chat-writing")).to_contain_text("You have switched chat off")
    phone.goto("/blocks/")
    expect(phone.get_by_role("button", name="Unblock")).to_be_visible()
    audit(phone)


def test_messages_typed_behind_a_slow_one_arrive_whole_and_a_draft_stays(new_player):
    writer, reader = start_match([new_player(), new_player()], "soluna")
    held = []

    def hold_the_first(route):
        held.append(route) if route.request.method == "POST" and not held else route.continue_()

    writer.route("**/chat/", hold_the_first)
    for text in ("one", "two", "three"):
        writer.fill("#chat-text", text)
        writer.press("#chat-text", "Enter")
    writer.click("#phrase-hello")
    writer.click("#phrase-luck")
    writer.fill("#chat-text", "half typed")
    held[0].continue_()
    said = ["one", "two", "three", "Hello!", "Good luck!"]
    expect(reader.locator("#chat-lines bdi")).to_have_text(said)
    expect(writer.locator("#chat-text")).to_have_value("half typed")
