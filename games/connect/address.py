"""A site's address and a tournament's id, as people type or paste them."""

import ipaddress
import re
from urllib.parse import urlsplit

_HOME_ENDINGS = (".localhost", ".local", ".lan", ".home.arpa", ".internal")


def read_origin(text: str) -> str:
    """Any of a site's pages names it. Raises `ValueError`."""
    text = text.strip()
    parts = urlsplit(text if "://" in text else f"//{text}")
    host, port = parts.hostname or "", parts.port
    if parts.scheme not in ("", "http", "https") or not re.fullmatch(r"[\w.:-]+", host):
        raise ValueError(text)
    host.encode("idna")
    # Never by trying both: whoever could make https fail would then be sent the token.
    scheme = parts.scheme or ("http" if is_near(host) else "https")
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}" if port is None else f"{scheme}://{host}:{port}"


def is_near(host: str) -> bool:
    """Whether it is on this machine or a home network, where sites have no certificate."""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_HOME_ENDINGS)


def read_tournament(text: str) -> str:
    """The id, from itself or its page's address. Raises `ValueError`."""
    if found := re.fullmatch(r"(?:.*/tournaments/)?([A-Za-z0-9]+)(?:[/?#].*)?", text.strip()):
        return found[1]
    raise ValueError(text)
