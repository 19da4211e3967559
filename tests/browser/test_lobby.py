from playwright.sync_api import expect

from tests.script import Script

PHONE = {"width": 360, "height": 640}


def test_own_matches_stay_fresh_and_a_live_one_opens_with_its_controls_in_reach(new_player, site):
    north, south = new_player(viewport=PHONE), Script(site, "rival")
    page = north.page
    south.post("/games/soluna/tables/", opponent=north.name)
    expect(page.locator("#own-list")).to_contain_text("You are invited")

    token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
    form = {"csrfmiddlewaretoken": token, "pace": "180+2"}
    opened = page.request.post("/games/soluna/tables/", form=form, max_redirects=0)
    path = opened.headers["location"]
    expect(page.locator(f'#own-list [href="{path}"]')).to_be_visible()
    south.post(f"{path}join/")
    page.wait_for_url(f"**{path}")

    expect(page.locator("#rules-mark")).to_be_in_viewport(ratio=1)
    page.wait_for_load_state()
    page.click("#rules-mark")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    page.evaluate("document.getElementById('resign-summary').scrollIntoView(false)")
    page.click("#resign-summary")
    expect(page.locator("#resign-submit")).to_be_in_viewport(ratio=1)
