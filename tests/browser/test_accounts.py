from playwright.sync_api import expect

NEW_PASSWORD = "a yellow house in Arles"


def test_a_player_signs_up_changes_their_password_and_logs_in_again(new_player, new_visitor):
    new_player("Zoë")
    page = new_visitor(viewport={"width": 360, "height": 640})
    page.goto("/accounts/")
    page.get_by_role("main").get_by_role("link", name="Sign up").click()

    def submit(button, fields):
        for label, text in fields.items():
            page.get_by_label(label, exact=True).fill(text)
        page.get_by_role("main").get_by_role("button", name=button, exact=True).click()

    passwords = {"Password": "tea for two at five", "Password again": "tea for two at five"}
    submit("Sign up", {"Name": "Z0e", **passwords})
    expect(page.get_by_role("alert")).to_contain_text("looks too much like Zoë")
    submit("Sign up", {"Name": "Émile", **passwords})

    page.get_by_role("link", name="Change password").click()
    change = {"New password": NEW_PASSWORD, "New password again": NEW_PASSWORD}
    submit("Change password", {"Current password": passwords["Password"], **change})
    submit("Log out", {})

    page.get_by_role("banner").get_by_role("link", name="Log in").click()
    submit("Log in", {"Name": " éMILE ", "Password": NEW_PASSWORD})
    expect(page.get_by_role("banner")).to_contain_text("Émile")
