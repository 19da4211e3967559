"""What an operator's settings and a visitor's theme come to in a browser."""

import pytest
from playwright.sync_api import expect

from tests.site import Site

PAPER = {"light": "rgb(247, 244, 237)", "dark": "rgb(20, 22, 29)"}


@pytest.mark.parametrize("system", PAPER)
def test_the_colours_are_the_systems_unless_a_theme_is_chosen(new_visitor, site, system):
    page = new_visitor(color_scheme=system)
    for chosen in ("", "light", "dark"):
        page.context.add_cookies([{"name": "theme", "value": chosen, "url": site.url}])
        page.goto("/accounts/login/")
        expect(page.locator("body")).to_have_css("background-color", PAPER[chosen or system])
        expect(page.locator("html")).to_have_css("color-scheme", chosen or system)


def test_with_a_cookie_prefix_another_site_on_the_host_disturbs_nothing(
    new_visitor, new_player, site, tmp_path
):
    other = Site(tmp_path, BOARDGAMES_COOKIE_PREFIX="games_")
    other.start()
    try:
        page = new_player().page  # Logged in at the site with the usual names.
        theirs = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
        page.goto(f"{other.url}/games/soluna/")
        token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
        table = page.request.post(
            f"{other.url}/games/soluna/tables/",
            form={"csrfmiddlewaretoken": token, "nickname": "Robin", "bot": 1},
        )
        with page.expect_websocket() as opened:
            page.goto(table.url)
        opened.value.wait_for_event("framereceived")
        expect(page.locator(".site-header")).to_contain_text("Robin")
        sent = page.evaluate(
            "new FormData(document.querySelector('form[method=post]')).get('csrfmiddlewaretoken')"
        )

        cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
        assert sent == cookies["games_csrftoken"]
        assert {"games_sessionid", "games_detected_zone"} <= cookies.keys()
        assert {name: cookies[name] for name in cookies if not name.startswith("games_")} == theirs
        page.goto(site.url)
        expect(page.locator(".site-header")).to_contain_text("north")
    finally:
        other.kill()
