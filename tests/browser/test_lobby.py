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


def test_the_lobby_shows_whose_turn_it_is_with_no_request(new_player, site):
    north, south = new_player(viewport=PHONE), Script(site, "rival")
    page = north.page
    path = south.post("/games/soluna/tables/", pace="600+5").location
    in_another_tab = Script(site)
    in_another_tab.cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    in_another_tab.post(f"{path}join/")
    badge = page.locator(f'#own-list [href="{path}"] .badge:visible')
    expect(badge).to_be_visible()

    page.route(f"{site.url}/", lambda route: None)  # No list can come from now on.
    for _ in range(3):
        mover = south if south.get(path).version else in_another_tab
        board = mover.get(path)
        mover.post(f"{path}move/", move=board.moves[0], version=board.version)
        expect(badge).to_have_text("Your turn" if mover is south else "Their turn")
