import email
import email.policy
import socket

import pytest
from aiosmtpd.controller import Controller

from boardgames.accounts.models import Policy, User
from tests.accounts.visiting import PASSWORD


@pytest.fixture
def guests_off(db):
    Policy(guests_allowed=False).save()
    yield
    Policy.forget()


@pytest.fixture
def alice(db):
    return User.objects.create_user("Alice", password=PASSWORD)


@pytest.fixture
def dead_mail_server(settings):
    """Points the SMTP backend at a port that this test holds, and where nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        settings.MAIL_ENABLED = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = held.getsockname()
        yield held


@pytest.fixture
def inbox(dead_mail_server, settings):
    """The text of each mail that a real SMTP server receives."""
    received = []

    class Handler:
        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
            received.append(f"To: {mail['To']}\n{mail.get_content()}")
            return "250 OK"

    dead_mail_server.close()
    server = Controller(Handler(), hostname=settings.EMAIL_HOST, port=settings.EMAIL_PORT)
    server.start()
    yield received
    server.stop()
