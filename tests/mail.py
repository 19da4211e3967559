"""A real SMTP server on loopback: plain, with TLS and a login, or dead."""

import asyncio
import email
import email.policy
import socket
import ssl
from datetime import UTC, datetime
from ipaddress import ip_address
from runpy import run_path
from urllib.parse import quote

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from boardgames.settings import mail as mail_settings

USER, PASSWORD = "games@club.test", "p#ss/w?rd: 100%"


class MailServer:
    """Keeps what it accepts. It gives each of `replies` first, and hangs up for a None."""

    def __init__(self, held):
        self.held = held
        self.mails, self.texts, self.replies = [], [], []
        self.controller = None
        self.stalls = 0
        """How many times it gives no answer to RCPT."""
        self.logins = []

    def start(self, **security):
        host, port = self.held.getsockname()
        self.held.close()
        self.controller = Controller(self, hostname=host, port=port, **security)
        self.controller.start()

    def check_login(self, server, session, envelope, mechanism, given):
        right = (given.login.decode(), given.password.decode()) == (USER, PASSWORD)
        self.logins.append(right)
        return AuthResult(success=right, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.stalls:
            self.stalls -= 1
            await asyncio.Event().wait()  # Until the client hangs up.
        envelope.rcpt_tos.append(address)
        return "250 OK"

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


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """A file with a key and a certificate for 127.0.0.1, which is its own authority."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=Test mail server")
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(datetime(2020, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(2120, 1, 1, tzinfo=UTC))
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False
        )
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file = tmp_path_factory.mktemp("mail") / "server.pem"
    file.write_bytes(secret + signed.public_bytes(pem))
    return file


@pytest.fixture
def start_secure_mail(dead_mail_server, certificate, settings, monkeypatch):
    """Starts a server that wants TLS and a login, and sets the site up from an EMAIL_URL."""

    def start(scheme="smtp+tls", *, password=PASSWORD, trusted=True):
        login = f"{quote(USER, safe='')}:{quote(password, safe='')}"
        monkeypatch.setenv("EMAIL_URL", f"{scheme}://{login}@127.0.0.1:{settings.EMAIL_PORT}")
        monkeypatch.setenv("EMAIL_FROM", '"Zoë: games" <games@club.test>')
        if trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        for name, value in run_path(mail_settings.__file__).items():
            if name.isupper():
                setattr(settings, name, value)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        if scheme == "smtps":  # aiosmtpd counts only STARTTLS as TLS.
            security = {"ssl_context": context, "auth_require_tls": False}
        else:
            security = {"tls_context": context, "require_starttls": True, "auth_required": True}
        dead_mail_server.start(authenticator=dead_mail_server.check_login, **security)
        return dead_mail_server

    return start
