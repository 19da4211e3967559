import re

from playwright.sync_api import expect

from games.registry import get_game
from tests.browser.audit import PHONE, audit
from tests.games.random_play import as_bytes, random_match


def test_a_replay_steps_scrubs_plays_and_changes_seat(new_visitor, console):
    record, steps = random_match(get_game("yellowhouse"), 2, 0)
    second_deal = [n for n, step in enumerate(steps, start=1) if step.event.seat is None][1]
    page = new_visitor(viewport=PHONE)

    def expect_step(event):
        expect(page.locator("#board")).to_have_attribute("data-event", str(event))
        expect(page.locator("#log [aria-current]")).to_have_attribute("data-event", str(event))
        expect(page.locator("#scrub")).to_have_value(str(event))
        expect(page).to_have_url(re.compile(rf"event={event}\b"))

    page.goto("/replays/")
    audit(page)
    file = {"name": "match.json", "mimeType": "application/json", "buffer": as_bytes(record)}
    page.set_input_files("[name=file]", file)
    page.get_by_role("button", name="Replay the record").click()
    page.wait_for_url(re.compile(r"/replays/\w+/"))
    expect(page.locator(".replay-bar")).to_be_in_viewport(ratio=1)

    page.click("#next")
    expect_step(2)
    expect(page.locator("#announcer")).to_contain_text(page.inner_text("#prompt-text"))
    for key in ["ArrowRight"] * 3 + ["ArrowLeft"]:
        page.keyboard.press(key)
    expect_step(4)

    slider = page.locator("#scrub").bounding_box()
    page.mouse.move(slider["x"] + 20, slider["y"] + 20)
    page.mouse.down()
    page.mouse.move(PHONE["width"] - 1, slider["y"] + 20, steps=12)
    page.mouse.up()
    expect_step(len(steps))
    expect(page.locator("#prompt-text")).to_contain_text("wins.")

    page.click("#rounds")
    page.get_by_role("link", name="Round 2", exact=True).click()
    expect_step(second_deal)
    page.click("#viewpoints")
    page.get_by_role("link", name="As south").click()
    expect(page.locator("#viewpoints")).to_have_text("As south")
    page.wait_for_load_state()
    expect_step(second_deal)
    expect(page.locator("#table [data-piece]").first).to_be_visible()
    audit(page)

    page.click(f'#log [data-event="{len(steps) - 2}"]')
    expect_step(len(steps) - 2)
    page.click("#autoplay")
    expect_step(len(steps))
    expect(page.locator("#autoplay")).to_have_attribute("aria-pressed", "false")
    expect(page).to_have_url(re.compile("seat=1"))

    console.allow("ERR_INTERNET_DISCONNECTED", "htmx:")
    page.context.set_offline(True)
    page.keyboard.press("Home")
    expect(page.locator("#aside")).to_contain_text("could not be loaded")
    page.context.set_offline(False)
    page.keyboard.press("Home")
    expect_step(1)
