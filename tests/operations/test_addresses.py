import socket
from types import SimpleNamespace

import ifaddr
import pytest
from django.core.management import CommandError

from boardgames.operations import addresses
from boardgames.operations.management.commands.serve import listen


@pytest.fixture(autouse=True)
def _machine(settings, monkeypatch):
    """A laptop with a container bridge, on a home network."""
    ips = ["127.0.0.1", ("fe80::1", 0, 2), "172.17.0.1", "169.254.3.4", "192.168.1.20"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in ips]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(socket, "gethostname", lambda: "Attic.local")
    settings.ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
    settings.NETWORK_URL = ""


def link_seen_from(rf, host):
    return addresses.public_url(rf.get("/", headers={"host": host}), "/matches/abc/")


@pytest.mark.parametrize("host", ["0.0.0.0", "::"])
def test_listening_everywhere_names_the_machine_with_the_home_network_first(host):
    names = ["127.0.0.1", "192.168.1.20", "172.17.0.1", "attic", "attic.local"]
    assert addresses.admit(host, 8000) == [f"http://{name}:8000" for name in names]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("name", "status"), [("192.168.1.20", 200), ("attic.local", 200), ("elsewhere.test", 400)]
)
def test_just_the_machines_own_names_are_answered(client, name, status):
    addresses.admit("0.0.0.0", 8000)
    assert client.get("/healthz", headers={"host": f"{name}:8000"}).status_code == status


def test_a_machine_name_that_no_browser_could_use_is_left_out(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "zoë's laptop")
    assert addresses.admit("0.0.0.0", 80)[-1] == "http://172.17.0.1"


@pytest.mark.parametrize(("host", "url"), [("127.0.0.1", "127.0.0.1"), ("::1", "[::1]")])
def test_listening_on_loopback_offers_no_network_address(settings, host, url):
    assert addresses.admit(host, 8000) == [f"http://{url}:8000"]
    assert settings.NETWORK_URL == ""
    assert "192.168.1.20" not in settings.ALLOWED_HOSTS


def test_an_invitation_made_on_loopback_leads_to_the_network_address(rf):
    assert link_seen_from(rf, "localhost:8000") == "http://localhost:8000/matches/abc/"
    addresses.admit("0.0.0.0", 8000)
    assert link_seen_from(rf, "localhost:8000") == "http://192.168.1.20:8000/matches/abc/"
    assert link_seen_from(rf, "attic.local:8000") == "http://attic.local:8000/matches/abc/"


def test_the_public_address_comes_before_any_other(rf, settings):
    settings.SITE_URL = "https://games.test"
    addresses.admit("0.0.0.0", 8000)
    assert link_seen_from(rf, "localhost:8000") == "https://games.test/matches/abc/"


@pytest.mark.parametrize(
    ("host", "port", "cause"),
    [("127.0.0.1", 65536, "between 0 and 65535"), ("a..b", 0, "not an address of this machine")],
)
def test_an_impossible_host_or_port_is_named(host, port, cause):
    with pytest.raises(CommandError, match=cause):
        listen(host, port)
