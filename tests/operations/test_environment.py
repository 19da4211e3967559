import errno
import stat
import tempfile
from concurrent.futures import ThreadPoolExecutor
from runpy import run_module

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address

from boardgames.settings import environment as read


def settings_in(topic):
    return run_module(f"boardgames.settings.{topic}")


# The modules are run afresh on purpose, beside the copies that are already imported.
pytestmark = pytest.mark.filterwarnings("ignore:.*found in sys.modules:RuntimeWarning")


def test_the_data_folder_is_the_users_own_by_default(environment, tmp_path):
    environment(HOME=tmp_path, XDG_DATA_HOME=tmp_path / "share")
    folder = read.data_dir()
    assert (folder.is_relative_to(tmp_path), folder.name) == (True, "boardgames")
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_a_data_folder_may_start_with_a_tilde(environment, tmp_path):
    environment(HOME=tmp_path, BOARDGAMES_DATA_DIR=" ~/our games ")
    assert read.data_dir() == tmp_path / "our games"


def test_a_read_only_data_folder_is_refused(environment, monkeypatch, tmp_path):
    def refuse(**options):
        raise OSError(errno.EROFS, "Read-only file system")

    # Permissions would not stop root, as whom CI runs.
    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    environment(BOARDGAMES_DATA_DIR=tmp_path)
    with pytest.raises(ImproperlyConfigured, match=r"Read-only file system.*BOARDGAMES_DATA_DIR"):
        read.data_dir()


def test_racing_starts_agree_on_one_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(read.secret_key, [tmp_path] * 8))
    assert keys == {(tmp_path / "secret-key").read_text()}
    assert [file.name for file in tmp_path.iterdir()] == ["secret-key"]


def test_each_site_has_a_key_of_its_own(tmp_path_factory):
    one, other = (read.secret_key(tmp_path_factory.mktemp("data")) for _ in range(2))
    assert one != other


def test_a_damaged_key_is_refused_and_not_replaced(tmp_path):
    (tmp_path / "secret-key").write_text("short")
    with pytest.raises(ImproperlyConfigured, match="damaged"):
        read.secret_key(tmp_path)
    assert (tmp_path / "secret-key").read_text() == "short"


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Games.Example.org:443/ ", "https://games.example.org"),
        ("http://games.lan:80", "http://games.lan"),
        ("http://games.lan:8080", "http://games.lan:8080"),
        ("http://[fd00::1]:8000", "http://[fd00::1]:8000"),
    ],
)
def test_the_sites_address_is_read_as_a_browser_writes_it(environment, typed, origin):
    environment(BOARDGAMES_URL=typed)
    assert read.site_url() == origin


@pytest.mark.parametrize(
    "typed",
    ["ftp://a", "https://", "https://a/games", "https://a?b", "https://a:99999", "http://me@a"],
)
def test_an_address_that_is_no_origin_is_refused(environment, typed):
    environment(BOARDGAMES_URL=typed)
    with pytest.raises(ImproperlyConfigured, match="BOARDGAMES_URL must be"):
        read.site_url()


def test_with_no_settings_the_site_is_for_this_machine_over_plain_http(environment):
    chosen = settings_in("security")
    assert chosen["ALLOWED_HOSTS"] == ["127.0.0.1", "localhost", "[::1]"]
    for name in ("DEBUG", "SESSION_COOKIE_SECURE", "CSRF_COOKIE_SECURE", "SECURE_HSTS_SECONDS"):
        assert not chosen[name]


@pytest.mark.parametrize(("scheme", "secure"), [("http", False), ("https", True)])
def test_hosts_origins_and_secure_cookies_follow_from_the_address(environment, scheme, secure):
    environment(BOARDGAMES_URL=f"{scheme}://games.test:8443", BOARDGAMES_ALLOWED_HOSTS="A.lan, b")
    chosen = settings_in("security")
    assert chosen["ALLOWED_HOSTS"][3:] == ["a.lan", "b", "games.test"]
    assert chosen["CSRF_TRUSTED_ORIGINS"] == [f"{scheme}://games.test:8443"]
    for name in ("SESSION_COOKIE_SECURE", "CSRF_COOKIE_SECURE", "SECURE_HSTS_SECONDS"):
        assert bool(chosen[name]) == secure


def test_a_mail_servers_password_is_unquoted_and_its_port_implied(environment):
    environment(EMAIL_URL="smtp+tls://me%40club:p%2Fw@mail.test")
    assert read.mail_server() == read.MailServer("smtp+tls", "mail.test", 587, "me@club", "p/w")


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("smtp://me:secret@mail.test:587?tls=True", "start it with smtp+tls://"),
        ("smtp://me:secret@mail.test/?ssl=True", "or smtps://"),
        ("smtps://me:25#secret@mail.test", "# as %23"),
        ("smtps://me:25/secret@mail.test", "/ as %2F"),
        ("smtps://me:secreté@mail.test", "an accent"),
        ("smtps://me:secret%C3%A9@mail.test", "an accent"),
        ("smtps://me:secret@mail..test", "as in smtp+tls://"),
    ],
)
def test_a_mail_url_that_would_be_misread_is_refused(environment, url, advice):
    environment(EMAIL_URL=url)
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL") as refusal:
        read.mail_server()
    assert advice in str(refusal.value)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("site", ["", "https://games.test:8443", "http://[::1]:8000"])
def test_the_default_sender_is_one_that_django_can_write(environment, site):
    environment(BOARDGAMES_URL=site)
    sender = settings_in("mail")["DEFAULT_FROM_EMAIL"]
    assert sanitize_address(sender, "utf-8") == sender


@pytest.mark.parametrize(
    "sender", ["games@club.test", '"Club: games" <g@club.test>', "Zoë’s club <games@club.test>"]
)
def test_the_sender_may_have_a_name(environment, sender):
    environment(EMAIL_FROM=sender)
    assert settings_in("mail")["DEFAULT_FROM_EMAIL"] == sender


@pytest.mark.parametrize(
    "sender",
    [
        "club",
        "club@",
        "Club: games <g@club.test>",
        "zoë@club.test",
        "a@b.test, c@d.test",
        "a@b.test\nBcc: c@d",
    ],
)
def test_a_sender_that_is_not_one_address_is_refused(environment, sender):
    environment(EMAIL_FROM=sender)
    with pytest.raises(ImproperlyConfigured, match="EMAIL_FROM must be"):
        settings_in("mail")


def test_a_misspelt_setting_is_matched_with_the_one_that_was_meant(environment):
    environment(BOARDGAMES_TRUSTED_PROXY="127.0.0.1", BOARDGAME_URL="http://a", BOARDGAMES_PORT=1)
    assert read.misspelt() == {
        "BOARDGAMES_TRUSTED_PROXY": "BOARDGAMES_TRUSTED_PROXIES",
        "BOARDGAME_URL": "BOARDGAMES_URL",
    }
