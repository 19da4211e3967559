import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from boardgames.accounts.models import User
from tests.accounts.visiting import NEW_PASSWORD, link_in, log_in, logged_in_as, sign_up

pytestmark = pytest.mark.django_db

ADDRESS = "bruno@example.org"
BY_HAND = "Ask the person who runs this site to set a new password"


def ask_for_reset(client, address=ADDRESS):
    return client.post("/accounts/password/reset/", {"email": address}, follow=True)


def manage_email(client, action, address):
    return client.post("/accounts/email/", {f"action_{action}": "", "email": address}, follow=True)


def addresses():
    return list(User.objects.get().emailaddress_set.values_list("email", "verified"))


def test_a_mailed_link_resets_the_password_once(client, inbox):
    sign_up(Client(), "Bruno", email=ADDRESS)
    ask_for_reset(client, " Bruno@Example.org ")
    assert inbox[-1].startswith(f"To: {ADDRESS}")
    link = link_in(inbox[-1])
    client.post(client.get(link).url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert logged_in_as(client) == "Bruno"
    assert log_in(Client(), "Bruno", NEW_PASSWORD).status_code == 302
    assert "used up" in Client().get(link, follow=True).text


def test_every_link_in_account_mail_follows_the_sites_url(client, inbox, settings):
    settings.SITE_URL = "http://games.example.org:8443"
    sign_up(Client(), "Bruno", email=ADDRESS)
    ask_for_reset(client)
    ask_for_reset(client, "nobody@example.org")
    assert len(inbox) == 3
    for mail in inbox:
        assert "http://games.example.org:8443/accounts/" in mail
        assert "testserver" not in mail


def test_no_form_tells_a_stranger_whose_address_is_known(client, inbox):
    sign_up(Client(), "Bruno", email=ADDRESS)
    assert ask_for_reset(client).text == ask_for_reset(client, "nobody@example.org").text
    assert sign_up(client, "Carla", email=ADDRESS).url == "/"


def test_a_new_address_replaces_the_old_once_confirmed_and_can_be_removed(client, inbox):
    sign_up(client, "Bruno", email=ADDRESS)
    client.post(link_in(inbox[-1]))
    manage_email(client, "add", "new@example.org")
    assert User.objects.get().email == ADDRESS
    client.post(link_in(inbox[-1]))
    assert addresses() == [("new@example.org", True)]
    manage_email(client, "remove", "new@example.org")
    assert (addresses(), User.objects.get().email) == ([], "")


def test_without_a_mail_server_an_address_is_kept_and_no_mail_is_promised(client, mailoutbox):
    sign_up(client, "Bruno", email="slip@example.org")
    page = manage_email(client, "add", ADDRESS)
    assert list(page.context["messages"]) == []
    assert addresses() == [(ADDRESS, False)]
    assert mailoutbox == []


def test_without_a_mail_server_the_reset_page_says_what_to_do(client):
    for page in [client.get("/accounts/password/reset/"), ask_for_reset(client)]:
        assert BY_HAND in page.text
        assert 'name="email"' not in page.text
        assert "on its way" not in page.text


def test_a_dead_mail_server_does_not_stop_a_sign_up(client, dead_mail_server):
    assert sign_up(client, "Bruno", email=ADDRESS).url == "/"
    [message] = client.get("/accounts/").context["messages"]
    assert "could not be sent" in str(message)


@pytest.mark.parametrize("address", [ADDRESS, "nobody@example.org"])
def test_with_a_dead_mail_server_the_reset_page_says_what_to_do(client, dead_mail_server, address):
    User.objects.create_user("Bruno", ADDRESS)
    page = ask_for_reset(client, address)
    assert "could not be sent" in page.text
    assert BY_HAND in page.text


def test_a_test_mail_says_whether_it_went(inbox, capsys):
    call_command("sendtestemail", ADDRESS)
    assert len(inbox) == 1
    assert "took the mail" in capsys.readouterr().out


def test_a_test_mail_names_a_dead_servers_fault(dead_mail_server):
    with pytest.raises(CommandError, match=r"not sent: .*refused"):
        call_command("sendtestemail", ADDRESS)
