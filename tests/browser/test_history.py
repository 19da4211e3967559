from playwright.sync_api import expect

from tests.browser.audit import audit


def test_a_visitor_browses_filters_and_exports_a_history(new_visitor, site):
    site.manage("fill", "--players", "4", "--matches", "40", "--pool", "3")
    page = new_visitor()
    page.goto("/recent/")
    audit(page)
    page.goto("/players/sample-1/")
    page.locator(".chart-table summary").first.click()
    audit(page)

    page.get_by_role("link", name="All matches").click()
    page.locator(".filters summary").click()
    page.get_by_label("Result").select_option("win")
    page.get_by_role("button", name="Filter").click()
    page.wait_for_url("**/*result=win*")
    expect(page.locator(".badge.loss")).to_have_count(0)
    page.locator(".filters summary").click()
    audit(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Results (CSV)").click()
    _header, *lines = download.value.path().read_text().splitlines()
    assert lines
    assert all(",win," in line for line in lines)


def test_an_open_board_loses_its_crown_when_the_match_is_annulled(new_match, site):
    match = new_match("teatime")
    match.play()
    page = match.open()
    expect(page.locator(".tea-winner").first).to_be_visible()
    code = page.url.split("/")[-2]
    site.python(f"from boardgames.matches import annulling; annulling.set_annulled({code!r}, True)")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#prompt-text")).to_contain_text("annulled")
    expect(page.locator(".tea-winner")).to_have_count(0)
