import json
from pathlib import Path

from playwright.sync_api import expect

from tests.accounts.visiting import PASSWORD, code_for
from tests.browser.audit import audit


def test_a_player_sets_up_two_factor_logs_in_with_it_and_leaves_with_their_data(new_player):
    page = new_player("Zelda").page
    main = page.get_by_role("main")

    def follow(link):
        main.get_by_role("link", name=link).click()
        page.wait_for_load_state()
        audit(page)

    def submit(button, **fields):
        for label, text in fields.items():
            page.get_by_label(label, exact=True).fill(text)
        main.get_by_role("button", name=button, exact=True).click()
        page.wait_for_load_state()

    page.goto("/accounts/")
    follow("Set up")
    submit("Continue", Password=PASSWORD)
    expect(main.get_by_role("img").locator("svg")).to_be_visible()
    audit(page)
    key = page.locator("#key").inner_text()
    submit("Turn on", Code=code_for(key))
    expect(page.locator("#recovery-codes code")).to_have_count(10)
    audit(page)
    follow("Back to your account")
    submit("Log out")

    page.goto("/accounts/2fa/")
    submit("Log in", **{"Name or email address": "Zelda", "Password": PASSWORD})
    expect(page.get_by_role("banner")).not_to_contain_text("Zelda")
    audit(page)
    submit("Log in", Code=code_for(key))
    expect(main).to_contain_text("10 codes left")
    audit(page)

    page.goto("/privacy/")
    audit(page)
    follow("Download my data")
    with page.expect_download() as download:
        submit("Download")
    data = json.loads(Path(download.value.path()).read_text())
    assert [factor["type"] for factor in data["two_factor"]] == ["totp", "recovery_codes"]

    page.goto("/privacy/delete/")
    audit(page)
    submit("Delete my account permanently", Password=PASSWORD)
    expect(main).to_contain_text("Your account is deleted.")
