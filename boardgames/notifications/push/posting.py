"""Hands pushes to their services. It runs in a child process, and so imports nothing of Django."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

TIMEOUT_SECONDS = 10
_AT_ONCE = 25
_KEPT_SECONDS = 24 * 60 * 60
"""By the service, for a device that is switched off."""


@dataclass(frozen=True)
class Push:
    endpoint: str
    p256dh: str
    auth: str
    payload: str
    topic: str
    """A later push with the same one replaces this, if it is still waiting at the service."""


def post_all(pushes: list[Push], private_key: str, subject: str) -> list[int | str]:
    """For each, the service's status, or the kind of error. Its text holds the address."""
    with ThreadPoolExecutor(_AT_ONCE) as threads:
        return list(threads.map(partial(_post, private_key=private_key, subject=subject), pushes))


def _post(push: Push, *, private_key: str, subject: str) -> int | str:
    # Imported late: they take 21 MB, which the site's own process must not pay.
    import pywebpush
    import requests

    class Session(requests.Session):
        def get_redirect_target(self, response: object) -> None:
            """A redirect could lead past the list of hosts."""

    try:
        with Session() as session:
            answer = pywebpush.webpush(
                {"endpoint": push.endpoint, "keys": {"p256dh": push.p256dh, "auth": push.auth}},
                push.payload,
                vapid_private_key=private_key,
                vapid_claims={"sub": subject},  # A new one each time, as it is written to.
                ttl=_KEPT_SECONDS,
                timeout=TIMEOUT_SECONDS,
                headers={"Topic": push.topic, "Urgency": "high"},
                requests_session=session,
            )
    except Exception as error:
        response = getattr(error, "response", None)
        return type(error).__name__ if response is None else int(response.status_code)
    return int(answer.status_code)
