"""The addresses at which people reach the site."""

import socket
from contextlib import suppress
from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


def public_url(request: HttpRequest, path: str) -> str:
    """A link to `path` that works on someone else's device, as far as the site can tell."""
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    if settings.NETWORK_URL and is_loopback(split_domain_port(request.get_host())[0]):
        return f"{settings.NETWORK_URL}{path}"
    return request.build_absolute_uri(path)


def admit(host: str, port: int) -> list[str]:
    """Allow the names that lead to a server on `host`, and return their URLs, the nearest first."""
    names = _names(host)
    urls = {name: f"http://{name}" + ("" if port == 80 else f":{port}") for name in names}
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *names]
    settings.NETWORK_URL = next((urls[name] for name in names if not is_loopback(name)), "")
    return list(urls.values())


def is_loopback(name: str) -> bool:
    with suppress(ValueError):
        return ip_address(name.strip("[]")).is_loopback
    return name == "localhost"


def _names(host: str) -> list[str]:
    if host not in ("0.0.0.0", "::"):
        return [f"[{host}]" if ":" in host else host.lower()]
    machine = socket.gethostname().lower().removesuffix(".local")
    names = ["127.0.0.1", *_own_addresses(), machine, f"{machine}.local"]
    return [name for name in names if split_domain_port(name)[0]]


def _own_addresses() -> list[str]:
    found = [
        address.ip
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
        and not is_loopback(address.ip)
        # An adapter that no router answers gives itself one of these.
        and not ip_address(address.ip).is_link_local
    ]
    return sorted(found, key=home_network_first)


def home_network_first(address: str) -> int:
    """Home routers hand out 192.168 or 10. Container bridges and VPNs mostly take the rest."""
    return 0 if address.startswith("192.168.") else 1 if address.startswith("10.") else 2
