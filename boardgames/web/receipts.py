"""What is remembered of a request that was carried out, so that a repeat can be told.

A receipt holds no field of the form, no page and no session key. It is sealed with a key that only
the same request gives again, as even an address or a notice may be private.
"""

import base64
import enum
import hashlib
import json
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.core.cache import caches
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

_T = TypeVar("_T")

_KEPT_SECONDS = 600
PATIENCE_SECONDS = 20
"""How long a repeat waits for the first to end."""
_LEASE_SECONDS = 60
"""After which the first is taken to have died with its process."""
_PAUSE_SECONDS = 0.025


class StillRunning(Exception):
    pass


class Answer(enum.Enum):
    """How to answer a repeat."""

    SAME = "same"
    """The first answer had no body, so it is given again."""
    AS_IT_STANDS = "as it stands"
    """It was a page, which is drawn anew."""
    AFRESH = "afresh"
    """The first was refused or stored nothing, but began a session."""


class Receipt(msgspec.Struct, frozen=True):
    answer: Answer
    status: int
    headers: dict[str, str]
    cookies: list[str]
    """As in `Set-Cookie`, with the session's value left blank."""
    session_before: str
    session_after: str
    """Digests, or "" for no session."""
    salt: str
    """For `Form.session_key`, if the form began a session."""


def digest(session_key: str) -> str:
    return session_key and hashlib.sha256(session_key.encode()).hexdigest()


def new_salt() -> str:
    return secrets.token_hex(16)


class Sent:
    """One request, however often it comes. It is known by `parts`, which must suit JSON."""

    def __init__(self, *parts: object) -> None:
        self._identity = hashlib.sha256(json.dumps(parts).encode()).digest()
        self._name = f"receipt:{self._derive('name').hex()}"
        self._seal = Fernet(base64.urlsafe_b64encode(self._derive("seal")))
        self._cache = caches["receipts"]

    def _derive(self, purpose: str) -> bytes:
        salt = f"boardgames.web.receipts {purpose}"
        return salted_hmac(salt, self._identity, algorithm="sha256").digest()

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Wait until no process is working on the same. May raise `StillRunning`."""
        lock, deadline = f"{self._name}:running", time.monotonic() + PATIENCE_SECONDS
        while not self._cache.add(lock, True, _LEASE_SECONDS):
            if time.monotonic() > deadline:
                raise StillRunning
            time.sleep(_PAUSE_SECONDS)
        try:
            yield
        finally:
            self._cache.delete(lock)

    def recall(self, kind: type[_T]) -> _T | None:
        sealed = self._cache.get(self._name)
        return msgspec.json.decode(self._seal.decrypt(sealed), type=kind) if sealed else None

    def keep(self, receipt: object) -> None:
        self._cache.set(self._name, self._seal.encrypt(msgspec.json.encode(receipt)), _KEPT_SECONDS)


class Form(Sent):
    """One form from one browser: its key, its address and all that was filled in."""

    def __init__(self, request: HttpRequest) -> None:
        fields = [field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken"]
        files = [(name, [*map(_content, files)]) for name, files in request.FILES.lists()]
        browser = request.COOKIES[settings.CSRF_COOKIE_NAME]
        super().__init__(browser, request.get_full_path(), sorted(fields), sorted(files))

    def session_key(self, salt: str) -> str:
        """The key of a session that this form began. A repeat works it out again."""
        return self._derive(f"session {salt}").hex()[:32]


def _content(file: UploadedFile) -> str:
    content = hashlib.sha256()
    for chunk in file.chunks():
        content.update(chunk)
    file.seek(0)
    return content.hexdigest()
