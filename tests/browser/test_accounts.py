"""The pages behind mailed and private links, and a player's own time zone."""

from tests.browser.audit import audit
from tests.script import PASSWORD

LINKS = """
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from boardgames.accounts import guests
from boardgames.accounts.models import User
from boardgames.administration.players import reset_path

north = User.objects.get(username="north")
address = EmailAddress.objects.create(user=north, email="north@example.org")
address.set_as_primary()
print(f"/accounts/confirm-email/{EmailConfirmationHMAC(address).key}/")
print(reset_path(None, north))
for name in ("Otter", "Robin"):
    guest = User.objects.create_user(name, is_guest=True)
    print(f"/accounts/guest/{guest.pk}/{guests.key_of(guest)}/")
"""


def test_a_guest_follows_each_link_without_javascript_and_ends_in_their_account(
    site, new_player, new_visitor
):
    new_player("north")
    confirmation, reset, otter, robin = site.python(LINKS).split()
    page = new_visitor(java_script_enabled=False)
    for link in (robin, otter, confirmation):
        page.goto(link)
        page.locator("main .button.primary").click()
    page.get_by_text("You have confirmed").wait_for()
    page.goto(reset)
    page.get_by_text("played as Otter come with you").wait_for()
    page.fill("[name=password1]", f"new {PASSWORD}")
    page.fill("[name=password2]", f"new {PASSWORD}")
    page.keyboard.press("Enter")
    page.locator("header summary", has_text="north").wait_for()


def test_the_pages_behind_links_pass_the_audit(site, new_player, new_visitor):
    owner, guest = new_player("north").page, new_visitor()
    confirmation, reset, otter, robin = site.python(LINKS).split()
    guest.goto(robin)
    guest.get_by_role("button", name="Continue as Robin").click()
    guest.wait_for_url(f"{site.url}/")
    for link in (otter, reset, confirmation):
        guest.goto(link)
        audit(guest)
    guest.get_by_role("button", name="Yes, confirm it").click()
    guest.get_by_text("You have confirmed").wait_for()
    owner.goto("/accounts/email/")
    owner.get_by_text("Remove this address").click()
    audit(owner)


def test_a_deadline_is_in_the_chosen_zone_and_not_the_browsers(new_match):
    page = new_match("soluna", pace="3d").open(timezone_id="Europe/Paris")
    match = page.url
    page.goto("/accounts/preferences/")
    page.select_option("[name=time_zone]", "Asia/Tokyo")
    page.get_by_role("button", name="Save").click()
    page.wait_for_url(lambda url: "preferences" not in url)
    page.goto(match)
    page.locator(".deadline time", has_text="GMT+9").first.wait_for(state="attached")
