"""`boardgames serve` as a real process: how it starts, stops and fails."""

import re
import signal
import socket
import stat

import pytest

from tests.operations.visitor import Visitor
from tests.script import Script
from tests.site import Site

PASSWORD = "seven discs at dusk"


def only_line(done):
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def setup_path(site):
    return re.search(r"/setup/\S+", site.output)[0]


def test_a_busy_port_gets_one_line_and_leaves_the_data_alone(tmp_path):
    site = Site(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = only_line(site.run("serve", "--port", str(port)))
    assert f"Port {port} is already in use" in line
    assert not (site.data_dir / "static").exists()


def test_a_data_folder_that_cannot_be_made_gets_one_line(tmp_path):
    (tmp_path / "data").touch()
    line = only_line(Site(tmp_path).run("serve", "--port", "0"))
    assert f"Cannot write to the data folder {tmp_path / 'data'}" in line


def test_a_damaged_database_gets_one_line(tmp_path):
    site = Site(tmp_path)
    site.data_dir.mkdir()
    site.database.write_text("These are not the pages of a database. " * 100)
    line = only_line(site.run("serve", "--port", "0"))
    assert f"Cannot use the database {site.database}" in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BOARDGAMES_URL", "games.example.org"),
        ("BOARDGAMES_ALLOWED_HOSTS", "http://games.lan"),
        ("EMAIL_URL", "imap://me:hunter2@mail.example.org"),
        ("EMAIL_FROM", "the club"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/games"),
        ("REDIS_URL", "http://:hunter2@localhost"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it(tmp_path, name, value):
    line = only_line(Site(tmp_path, **{name: value}).run("serve", "--port", "0"))
    assert line.startswith(f"boardgames: {name} ")
    assert "hunter2" not in line


@pytest.fixture
def first_start(tmp_path):
    site = Site(tmp_path)
    site.start(from_nothing=True)
    yield site
    site.kill()


def test_a_new_site_gets_one_administrator_and_keeps_its_key_over_a_restart(first_start):
    site, key_file = first_start, first_start.data_dir / "secret-key"
    assert f"Data folder: {site.data_dir}\nBoardgames is running at {site.url}/\n" in site.output
    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600
    key, link = key_file.read_text(), setup_path(site)

    owner, latecomer = Visitor(site), Visitor(site)
    late_form = latecomer.ask(link)
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    arrived = owner.submit(owner.ask(link), username="admin", **passwords)
    assert (arrived.status, arrived.url) == (200, f"{site.url}/administration/")
    refused = latecomer.submit(late_form, username="north", **passwords)
    assert refused.status == 404
    assert "This link no longer works" in refused.text

    assert site.stop(signal.SIGINT) == 0
    assert site.output.endswith("Press Ctrl+C to stop.\nStopped.\n")
    site.start()
    assert key_file.read_text() == key
    assert "/setup/" not in site.output
    assert owner.ask("/admin/").url == f"{site.url}/admin/"
    assert site.stop(signal.SIGTERM) == 0


def test_rescue_links_to_where_the_site_was_served(site):
    Script(site, "north")
    (link,) = re.findall(r"http\S+", site.manage("rescue", "north"))
    assert link.startswith(f"{site.url}/")
    assert 'name="password1"' in Visitor(site).ask(link.removeprefix(site.url)).text
