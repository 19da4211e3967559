from ipaddress import ip_network

import pytest
from django.core.exceptions import ImproperlyConfigured

from boardgames.operations.serving.proxies import visitor, with_visitors_address
from boardgames.settings.environment import trusted_proxies


@pytest.fixture(autouse=True)
def _proxies(settings):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1"), ip_network("10.0.0.0/24")]


@pytest.mark.parametrize(
    ("peer", "header", "address"),
    [
        ("192.0.2.1", "192.0.2.2", "192.0.2.1"),
        ("127.0.0.1", "", "127.0.0.1"),
        ("127.0.0.1", "192.0.2.2, 192.0.2.1", "192.0.2.1"),
        ("127.0.0.1", "192.0.2.2, 192.0.2.1,10.0.0.7", "192.0.2.1"),
        ("127.0.0.1", "10.0.0.7, 192.0.2.1", "192.0.2.1"),
        ("127.0.0.1", "192.0.2.2, unknown\0", "127.0.0.1"),
        ("127.0.0.1", "192.0.2.1:51234", "192.0.2.1"),
        ("127.0.0.1", "192.0.2.2:1, 192.0.2.1:2, 10.0.0.7:3", "192.0.2.1"),
        ("127.0.0.1", "[2001:db8::1]:51234", "2001:db8::1"),
        ("127.0.0.1", "[2001:db8::1]", "2001:db8::1"),
        ("127.0.0.1", "2001:db8::1:443", "2001:db8::1:443"),
        ("127.0.0.1", "[]:1", "127.0.0.1"),
        ("::ffff:127.0.0.1", "2001:DB8::1", "2001:db8::1"),
    ],
)
def test_the_visitor_is_the_last_address_that_is_no_trusted_proxy(peer, header, address):
    assert visitor(peer, header) == address


def test_a_header_that_comes_twice_is_read_as_one():
    headers = [(b"x-forwarded-for", b"192.0.2.2"), (b"x-forwarded-for", b"192.0.2.1")]
    scope = with_visitors_address({"client": ["127.0.0.1", 5], "headers": headers})
    assert scope["client"] == ["192.0.2.1", 5]


@pytest.mark.parametrize("typed", ["proxy.lan", "*", "0.0.0.0/0", "10.0.0.1, ::/0"])
def test_a_proxy_that_is_no_address_or_is_every_address_is_refused(environment, typed):
    environment(BOARDGAMES_TRUSTED_PROXIES=typed)
    with pytest.raises(ImproperlyConfigured, match="BOARDGAMES_TRUSTED_PROXIES"):
        trusted_proxies()


@pytest.mark.parametrize(("header", "told"), [("unknown", True), ("", False), ("192.0.2.1", False)])
def test_the_log_tells_of_a_proxy_whose_header_is_no_address(caplog, header, told):
    visitor("127.0.0.1", header)
    assert ("X-Forwarded-For" in caplog.text) == told
