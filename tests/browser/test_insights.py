from playwright.sync_api import expect

from tests.browser.audit import audit


def test_a_player_on_a_phone_goes_from_their_profile_to_a_charts_table(new_player, site):
    me = new_player()
    page = me.page
    page.set_viewport_size({"width": 360, "height": 640})
    site.python(
        "from boardgames.accounts.models import User\n"
        "from boardgames.history.samples.filling import Filler, new_players\n"
        "from tests.insights.samples import summarise_all\n"
        f"filler = Filler([User.objects.get(username={me.name!r}), *new_players(3)], 1, 0)\n"
        "list(filler.fill(100)); filler.settle()\n"
        f"summarise_all({me.name!r})"
    )
    page.goto(f"/players/{me.name}/")
    page.get_by_role("link", name="You are getting better").click()
    expect(page.get_by_role("img", name="Accuracy went from")).to_be_visible()
    for fold in page.locator(".chart-table summary").all():
        fold.press("Enter")
    expect(page.get_by_role("table")).to_have_count(6)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    audit(page)
    page.get_by_role("link", name="Tea Time").click()
    expect(page.get_by_role("heading", name="Play Tea Time")).to_be_visible()
    audit(page)
