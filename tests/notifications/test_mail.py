from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.core.mail.backends.smtp import EmailBackend
from django.test import Client
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.lobby import tables
from boardgames.matches import presence
from boardgames.notifications import letters, mailing
from boardgames.notifications.models import Notification, Reader
from tests.accounts.visiting import link_in, manage_email, sign_up
from tests.notifications.telling import A_DAY, challenge, mover, unread, visit, work
from tests.playing import at_once, client_of, move, player, start


@pytest.fixture(autouse=True)
def south(time, settings):
    settings.SITE_URL = "http://games.test"
    user = User.objects.create_user("south", "south@example.org")
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    return user


def await_south():
    match = start(pace=A_DAY)
    while mover(match).username != "south":
        match = move(match)
    return match


def test_a_player_who_is_away_is_mailed_once(time, mail_server):
    match = challenge("Émile")
    work(time, minutes=4)
    assert mail_server.mails == []
    work(time, minutes=2)
    work(time, hours=1)
    [mail] = mail_server.mails
    assert mail["To"] == "south@example.org"
    assert (
        mail["Subject"].strip()
        == "[Boardgames] Émile challenges you to Soluna (Untimed). The match is casual and public."
    )
    assert mail.get_content_type() == "text/plain"
    assert f"http://games.test{match.get_absolute_url()}" in mail.get_content()


def test_mail_waits_while_the_player_is_on_the_site(time, inbox, south):
    challenge()
    visit(south, presence.LOBBY, minutes=10)
    work(time, minutes=12)
    assert inbox == []
    work(time, minutes=6)
    assert len(inbox) == 1


@pytest.mark.parametrize(("page", "mails"), [((), 1), ((presence.LOBBY,), 0)])
def test_mail_does_not_wait_for_the_players_program(time, inbox, south, page, mails):
    challenge()
    for place in (presence.STREAM, start().code, *page):
        visit(south, place, minutes=10)
    work(time, minutes=6)
    assert len(inbox) == mails


@pytest.mark.parametrize(
    "change",
    [
        lambda match: tables.leave(match.code, player("north")),
        lambda match: client_of("south").get(match.get_absolute_url()),
        lambda match: client_of("south").post("/notifications/mail/", {"mail": "off"}),
        lambda match: EmailAddress.objects.update(verified=False),
        lambda match: User.objects.update(is_active=False),
    ],
    ids=["withdrawn", "read", "switched off", "unverified", "inactive"],
)
def test_no_mail_goes_out_when(time, inbox, change):
    change(challenge())
    work(time, minutes=6)
    assert inbox == []
    assert Notification.objects.get().mail_due_at is None


def test_a_mail_follows_what_the_readers_browser_last_said(time, inbox, settings, south):
    settings.SITE_URL = ""
    client = client_of(south)
    client.cookies["detected_zone"] = "Asia/Tokyo"
    client.get("/", headers={"Accept-Language": "de", "Host": "localhost:8123"})
    match = await_south()
    work(time, hours=19)
    work(time, minutes=6)
    assert "30. März 2030 21:00 (JST)" in inbox[0]
    assert f"http://localhost:8123{match.get_absolute_url()}" in inbox[0]


def test_one_click_unsubscribes_but_a_get_only_asks(time, mail_server, south):
    challenge()
    work(time, minutes=6)
    [mail] = mail_server.mails
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = dict(mail.raw_items())["List-Unsubscribe"].strip().strip("<>")
    assert link in mail.get_content().split()
    provider = Client(enforce_csrf_checks=True)
    assert "Turn mail off" in provider.get(link).text
    assert Reader.of(south.pk).wants_mail
    assert provider.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    challenge()
    work(time, minutes=6)
    assert len(mail_server.mails) == 1
    client_of(south).post("/notifications/mail/", {"mail": "on"})
    challenge()
    work(time, minutes=6)
    assert len(mail_server.mails) == 2


def test_a_damaged_link_unsubscribes_nobody(client, south):
    path = letters.unsubscribe_path(south.pk)
    for damaged in (path[:-3] + "/", path[:-1] + "%00é/", "/notifications/unsubscribe/1/"):
        assert client.post(damaged).status_code == 404
    assert Reader.of(south.pk).wants_mail


def test_a_dead_server_delays_only_the_mail(time, dead_mail_server, south):
    challenge()
    work(time, minutes=6)
    work(time, minutes=2)
    assert unread(south) == ["challenge"]
    dead_mail_server.start()
    work(time, minutes=4)
    assert dead_mail_server.mails == []
    work(time, minutes=2)
    assert len(dead_mail_server.mails) == 1


def test_a_mail_is_given_up_in_the_end(time, dead_mail_server):
    challenge()
    for wait in [timedelta(minutes=5), *mailing.RETRIES]:
        work(time, wait.total_seconds())
    notice = Notification.objects.get()
    assert (notice.mail_failures, notice.mail_due_at) == (7, None)


@pytest.mark.parametrize(("reply", "received"), [("451 Later", 1), ("550 No", 0), (None, 1)])
def test_only_a_passing_refusal_is_tried_again(time, mail_server, reply, received):
    mail_server.replies.append(reply)
    challenge()
    for _ in range(3):
        work(time, minutes=6)
    assert len(mail_server.mails) == received


@pytest.mark.parametrize("step", ["open", "send_messages"])
def test_a_crash_before_or_after_sending_leaves_one_mail(time, inbox, monkeypatch, step):
    def crash(server, *arguments, real=getattr(EmailBackend, step)):  # noqa: B008
        real(server, *arguments)
        raise SystemExit

    challenge()
    with monkeypatch.context() as patch:
        patch.setattr(EmailBackend, step, crash)
        with pytest.raises(SystemExit):
            work(time, minutes=6)
    work(time, minutes=6)
    assert len(inbox) == 1


@pytest.mark.django_db(transaction=True)
def test_racing_workers_send_each_mail_once_even_past_their_leases(time, inbox):
    for _ in range(5):
        challenge()
    moments = [timezone.now() + mailing.LEASE * turn for turn in (2, 2, 4)]
    at_once(*[lambda now=now: mailing.send_due(now) for now in moments])
    assert len(inbox) == len(set(inbox)) == 5


def test_the_daily_cap_keeps_room_for_a_deadline(time, inbox):
    await_south()
    for _ in range(12):
        challenge()
    work(time, minutes=6)
    assert len(inbox) == 10
    work(time, hours=18)
    work(time, minutes=6)
    assert len(inbox) == 11
    assert "runs out" in inbox[-1]


def test_a_server_that_falls_silent_before_data_is_tried_again(time, mail_server, settings):
    mail_server.stalls, settings.EMAIL_TIMEOUT = 1, 1
    challenge()
    work(time, minutes=6)
    notice = Notification.objects.get()
    assert (notice.mailed_at, notice.mail_failures) == (None, 1)
    settings.EMAIL_TIMEOUT = 10
    work(time, minutes=2)
    assert len(mail_server.mails) == 1


def test_a_notice_goes_over_tls_after_a_login(time, start_secure_mail):
    server = start_secure_mail()
    challenge()
    work(time, minutes=6)
    assert (server.logins, len(server.mails)) == ([True], 1)


def test_without_the_sites_url_an_address_confirmed_elsewhere_gets_mail(
    time, client, inbox, settings, south
):
    settings.SITE_URL = ""
    south.delete()
    sign_up(client, "south")
    manage_email(client, "add", "south@example.org")
    Client().post(link_in(inbox[-1]))
    match = challenge()
    work(time, minutes=6)
    assert f"http://testserver{match.get_absolute_url()}" in inbox[-1]


def test_a_mail_whose_links_cannot_be_written_is_logged(time, inbox, settings, caplog):
    settings.SITE_URL = ""
    challenge()
    work(time, minutes=6)
    assert inbox == []
    assert "need BOARDGAMES_URL" in caplog.text
