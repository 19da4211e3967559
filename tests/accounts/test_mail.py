import pytest
from allauth.account.models import EmailAddress
from django.core.management import CommandError, call_command
from django.test import Client

from boardgames.accounts.models import User
from tests.accounts.visiting import (
    NEW_PASSWORD,
    ask_for_reset,
    link_in,
    log_in,
    logged_in_as,
    manage_email,
    sign_up,
)

pytestmark = pytest.mark.django_db

ADDRESS = "bruno@example.org"
BY_HAND = "Ask the person who runs this site to set a new password"


def addresses():
    return list(User.objects.get().emailaddress_set.values_list("email", "verified"))


def test_a_mailed_link_resets_the_password_once(client, inbox):
    sign_up(Client(), "Bruno", email=ADDRESS)
    Client().post(link_in(inbox[-1]))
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
    EmailAddress.objects.update(verified=True)
    ask_for_reset(client, ADDRESS)
    ask_for_reset(client, "nobody@example.org")
    assert len(inbox) == 3
    for mail in inbox:
        assert "http://games.example.org:8443/accounts/" in mail
        assert "testserver" not in mail


def test_no_form_tells_a_stranger_whose_address_is_known(client, inbox):
    sign_up(Client(), "Bruno", email=ADDRESS)
    EmailAddress.objects.update(verified=True)
    assert ask_for_reset(client, ADDRESS).text == ask_for_reset(client, "nobody@example.org").text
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
    for page in [client.get("/accounts/password/reset/"), ask_for_reset(client, ADDRESS)]:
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


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_mail_goes_over_tls_after_a_login(client, start_secure_mail, scheme):
    server = start_secure_mail(scheme)
    sign_up(client, "Bruno", email=ADDRESS)
    [mail] = server.mails
    assert server.logins == [True]
    assert mail["From"].addresses[0].display_name == "Zoë: games"


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_a_server_with_an_unknown_certificate_gets_no_password(client, start_secure_mail, scheme):
    server = start_secure_mail(scheme, trusted=False)
    assert "could not be sent" in ask_for_reset(client, ADDRESS).text
    assert server.logins == []


def test_a_refused_login_is_logged_without_the_password(client, start_secure_mail, caplog):
    start_secure_mail(password="an old secret")
    assert "could not be sent" in ask_for_reset(client, ADDRESS).text
    [line] = [record.message for record in caplog.records if record.name.startswith("boardgames")]
    assert "535" in line
    assert "an old secret" not in line


@pytest.mark.parametrize("again", [["send"], ["remove", "add"]])
def test_asking_again_too_soon_says_how_long_to_wait(client, inbox, time, again):
    sign_up(client, "Bruno", email=ADDRESS)
    *_, page = [manage_email(client, action, ADDRESS) for action in again]
    assert "ask again in 3 minutes" in page.text
    assert len(inbox) == 1
    time.passes(minutes=3)
    manage_email(client, "send", ADDRESS)
    assert len(inbox) == 2


def test_a_confirmation_that_failed_can_be_asked_for_again_at_once(client, mail_server):
    mail_server.replies.append("451 Later")
    sign_up(client, "Bruno", email=ADDRESS)
    manage_email(client, "send", ADDRESS)
    assert len(mail_server.mails) == 1
