"""A real SMTP server on loopback, and a dead one."""

import email
import email.policy
import socket

import pytest
from aiosmtpd.controller import Controller


class MailServer:
    """Keeps what it accepts. It gives each of `replies` first, and hangs up for a None."""

    def __init__(self, held):
        self.held = held
        self.mails, self.texts, self.replies = [], [], []
        self.controller = None

    def start(self):
        host, port = self.held.getsockname()
        self.held.close()
        self.controller = Controller(self, hostname=host, port=port)
        self.controller.start()

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        reply = self.replies.pop(0) if self.replies else "250 OK"
        if reply in ("250 OK", None):
            mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
            self.mails.append(mail)
            self.texts.append(f"To: {mail['To']}\n{mail.get_content()}")
        if reply is None:
            server.transport.abort()
        return reply or "250 OK"


@pytest.fixture
def dead_mail_server(settings):
    """Points the SMTP backend at a port that this test holds. Nothing listens until `start`."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        settings.MAIL_ENABLED = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = held.getsockname()
        server = MailServer(held)
        yield server
        if server.controller:
            server.controller.stop()


@pytest.fixture
def mail_server(dead_mail_server):
    dead_mail_server.start()
    return dead_mail_server


@pytest.fixture
def inbox(mail_server):
    """The text of each mail that the server receives."""
    return mail_server.texts
