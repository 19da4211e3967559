"""Reads the operator's settings. A bad one raises ImproperlyConfigured with a single line."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from email.utils import getaddresses
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import SplitResult, unquote, urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address
from django.http.request import split_domain_port

from boardgames.settings import disk

SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


@dataclass(frozen=True)
class MailServer:
    scheme: str = "smtp"
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = ""


_names_read: set[str] = set()


def text(name: str) -> str:
    _names_read.add(name)
    return os.environ.get(name, "").strip()


def misspelt() -> dict[str, str]:
    """Each variable that is nearly one of the site's unset ones, with that setting's name."""
    unset = _names_read - os.environ.keys()
    return {
        name: meant
        for name in sorted(os.environ.keys() - _names_read)
        for meant in get_close_matches(name.upper(), unset, n=1, cutoff=0.9)
    }


def data_dir() -> Path:
    """The data folder, made on first use and known to be writable."""
    chosen = text("BOARDGAMES_DATA_DIR") or platformdirs.user_data_dir("boardgames", False)
    folder = Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 (Path's own can raise)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        if disk.is_full(error):
            raise ImproperlyConfigured(disk.no_room_in(folder, error)) from error
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Set BOARDGAMES_DATA_DIR to a folder that you can write to."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """BOARDGAMES_SECRET_KEY, or else the data folder's: made once, for its owner's eyes alone."""
    if given := text("BOARDGAMES_SECRET_KEY"):
        if len(given) < 50 or len(set(given)) < 5:
            raise ImproperlyConfigured(
                "BOARDGAMES_SECRET_KEY must be at least 50 random characters. "
                "Make one with: openssl rand -hex 32"
            )
        return given
    file = folder / "secret-key"
    try:
        if not file.exists():
            _write_once(file, secrets.token_urlsafe(50))
        key = file.read_text(encoding="ascii", errors="replace").strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use the key {file} ({error.strerror}).") from error
    if len(key) < 50:
        raise ImproperlyConfigured(
            f"The key {file} is damaged. Delete it to get a new one, which logs everyone out."
        )
    return key


def _write_once(file: Path, content: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
        draft.write(content)
        draft.flush()
        disk.sync(draft.fileno())
        # A link appears whole or not at all, and the first of two racing processes wins.
        with suppress(FileExistsError):
            os.link(draft.name, file)
    disk.sync_folder(file.parent)


def site_url() -> str:
    """BOARDGAMES_URL as a browser writes an origin, or "" when it is not set."""
    if not (value := text("BOARDGAMES_URL")):
        return ""
    url = split_url(value)
    if (
        url is None
        or url.scheme not in ("http", "https")
        or url.path.strip("/")
        or url.query
        or url.fragment
        or not split_domain_port(url.netloc)[0]
    ):
        raise ImproperlyConfigured(
            "BOARDGAMES_URL must be an address with no path, such as https://games.example.org."
        )
    default_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.lower().removesuffix(default_port)}"


def extra_hosts() -> list[str]:
    """The names in BOARDGAMES_ALLOWED_HOSTS."""
    names = re.findall(r"[^,\s]+", text("BOARDGAMES_ALLOWED_HOSTS").lower())
    for name in names:
        if split_domain_port(name) != (name, ""):
            raise ImproperlyConfigured(
                f"BOARDGAMES_ALLOWED_HOSTS takes host names such as games.lan, not {name!r}."
            )
    return names


def push_hosts() -> list[str]:
    """The names in BOARDGAMES_PUSH_HOSTS, each perhaps with a port."""
    names = re.findall(r"[^,\s]+", text("BOARDGAMES_PUSH_HOSTS").lower())
    for name in names:
        if not re.fullmatch(r"\.?[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?", name):
            raise ImproperlyConfigured(
                f"BOARDGAMES_PUSH_HOSTS takes host names such as push.example.org, not {name!r}."
            )
    return names


def cookie_prefix() -> str:
    """BOARDGAMES_COOKIE_PREFIX, or "" when it is not set."""
    prefix = text("BOARDGAMES_COOKIE_PREFIX")
    # Not an underscore first: browsers hold __Host- and __Secure- to rules of their own.
    if prefix and not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,31}", prefix):
        raise ImproperlyConfigured(
            "BOARDGAMES_COOKIE_PREFIX must be a letter and then up to 31 letters, digits, - or _,"
            " such as games_."
        )
    return prefix


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    """The addresses and networks in BOARDGAMES_TRUSTED_PROXIES."""
    networks = []
    for entry in re.findall(r"[^,\s]+", text("BOARDGAMES_TRUSTED_PROXIES")):
        try:
            networks.append(ip_network(entry, strict=False))
        except ValueError:
            raise ImproperlyConfigured(
                "BOARDGAMES_TRUSTED_PROXIES takes addresses or networks, "
                f"such as 127.0.0.1,10.0.0.0/24, not {entry!r}."
            ) from None
        if not networks[-1].prefixlen:
            raise ImproperlyConfigured(
                f"BOARDGAMES_TRUSTED_PROXIES cannot hold {entry}: anyone could choose an address."
            )
    return networks


def mail_server() -> MailServer:
    """The server in EMAIL_URL. Its host is "" when there is none."""
    if not (value := text("EMAIL_URL")):
        return MailServer()
    # No message holds the value, which may hold a password.
    if re.search(r"[#?]|/.", value.partition("://")[2]):
        raise ImproperlyConfigured(
            "EMAIL_URL takes nothing after the host and port: for TLS, start it with smtp+tls:// "
            "or smtps://. In a password, write # as %23, ? as %3F and / as %2F."
        )
    url = split_url(value)
    if url is None or url.scheme not in SMTP_PORTS or not _is_host(url.hostname or ""):
        raise ImproperlyConfigured(
            "EMAIL_URL must start with smtp://, smtp+tls:// or smtps://, "
            "as in smtp+tls://user:password@mail.example.org:587."
        )
    user, password = unquote(url.username or ""), unquote(url.password or "")
    if not (user + password).isascii():
        raise ImproperlyConfigured(
            "EMAIL_URL has an accent or another non-ASCII character in its user or password, "
            "which Python cannot send to a mail server. Choose a password without one."
        )
    port = url.port or SMTP_PORTS[url.scheme]
    return MailServer(url.scheme, url.hostname or "", port, user, password)


def _is_host(name: str) -> bool:
    try:
        return bool(name.encode("idna"))
    except UnicodeError:
        return False


def mail_sender() -> str:
    """EMAIL_FROM, or "" when it is not set."""
    if not (value := text("EMAIL_FROM")):
        return ""
    if not _is_one_address(value):
        raise ImproperlyConfigured(
            "EMAIL_FROM must be one address, such as Our club <games@example.org>. "
            'Put a name with punctuation in double quotes: "Club: games" <games@example.org>.'
        )
    return value


def _is_one_address(value: str) -> bool:
    found = [address for _name, address in getaddresses([value])]
    if not value.isprintable() or len(found) != 1 or not re.fullmatch(r"[!-~]+@\S+", found[0]):
        return False
    try:
        sanitize_address(value, "utf-8")  # As Django does for each mail.
    except ValueError:
        return False
    return True


def split_url(value: str) -> SplitResult | None:
    try:
        url = urlsplit(value)
        return None if url.port == 0 else url
    except ValueError:
        return None
