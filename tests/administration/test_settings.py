import pytest

from boardgames.accounts.models import Policy, User
from tests.playing import client_of

pytestmark = pytest.mark.django_db

PATH = "/administration/settings/"


@pytest.fixture
def keeper():
    return client_of(User.objects.create_superuser("keeper"))


def fields_of(page):
    """What a browser sends from that page, untouched."""
    values = {field.name: field.value() for field in page.context["form"]}
    return {
        name: value.replace("\n", "\r\n") if isinstance(value, str) else value
        for name, value in values.items()
        if value
    }


def test_an_older_tab_saves_only_what_was_edited_in_it(keeper):
    Policy(conduct="Be\ngood\n").save()
    old = fields_of(keeper.get(PATH))
    closed = {"registration": "closed", "guests_allowed": "", "games_off": ["soluna"]}
    keeper.post(PATH, old | closed | {"conduct": "Be kind"})
    assert keeper.post(PATH, old | {"notice": "Back at six"}).status_code == 302
    policy = Policy.current()
    assert (policy.registration, policy.guests_allowed) == ("closed", False)
    assert (policy.games_off, policy.conduct) == (["soluna"], "Be kind")
    assert policy.notice == "Back at six"


def test_two_edits_of_one_setting_warn_and_a_second_save_decides(keeper):
    old = fields_of(keeper.get(PATH))
    keeper.post(PATH, old | {"registration": "closed", "chat_allowed": ""})
    warned = keeper.post(PATH, old | {"registration": "invitation", "notice": "Hello"})
    assert (warned.status_code, "It is now: Closed" in warned.text) == (409, True)
    assert (Policy.current().registration, Policy.current().notice) == ("closed", "")
    keeper.post(PATH, fields_of(warned))
    policy = Policy.current()
    assert (policy.registration, policy.notice, policy.chat_allowed) == (
        "invitation",
        "Hello",
        False,
    )


def test_a_scripts_plain_post_saves_every_field(keeper):
    Policy(registration="closed", notice="Away", games_off=["soluna"]).save()
    keeper.post(PATH, {"name": "Club", "registration": "open"})
    policy = Policy.current()
    assert (policy.name, policy.registration, policy.notice) == ("Club", "open", "")
    assert (policy.guests_allowed, policy.games_off) == (False, [])


def test_the_log_names_settings_as_their_page_does(keeper):
    fields = {"name": "Club", "registration": "invitation", "games_off": ["teatime", "soluna"]}
    keeper.post(PATH, fields | {"chat_allowed": "on"})
    page = keeper.get("/moderation/log/")
    assert {row["subject"]: row["reason"] for row in page.context["rows"]} == {
        "The site’s name": "Club",
        "Registration": "By invitation",
        "Allow guests": "Off",
        "Games switched off": "Tea Time, Soluna",
    }
    assert "guests_allowed" not in page.text
