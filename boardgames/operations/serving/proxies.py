"""The visitor's own address, from behind the proxies that the operator trusts."""

import logging
import re
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings

logger = logging.getLogger(__name__)

_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([^:]*):\d+")


def with_visitors_address(scope: dict[str, Any]) -> dict[str, Any]:
    """Django takes REMOTE_ADDR from the scope, and every limit by address goes by that."""
    if not scope.get("client"):
        return scope
    lines = [value for name, value in scope["headers"] if name == b"x-forwarded-for"]
    peer, port = scope["client"]
    return {**scope, "client": [visitor(peer, b",".join(lines).decode("latin-1")), port]}


def visitor(peer: str, forwarded_for: str) -> str:
    """Each proxy adds its client on the right. What lies left of a stranger is their own word."""
    address, hops = _read(peer), forwarded_for.split(",")
    if address is None:
        return peer
    while hops and any(address in network for network in settings.TRUSTED_PROXIES):
        if (earlier := _read(hops.pop())) is None:
            if forwarded_for:
                logger.warning(
                    "The proxy %s sent an X-Forwarded-For that is no address,"
                    " so its visitors share one address's limits.",
                    address,
                )
            break
        address = earlier
    return str(address)


def _read(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    if found := _WITH_PORT.fullmatch(text):  # As Azure's gateway and IIS write it.
        text = found[1] or found[2] or ""
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
