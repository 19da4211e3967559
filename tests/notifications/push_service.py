"""A stand-in push service on loopback, and the browser's side of a subscription.

Written from RFC 8291 and 8292 alone, so that it shares no mistake with the sender's libraries.
"""

import json
import os
import ssl
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.services.servers import make_certificate

CURVE = ec.SECP256R1()


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def derived(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


class Subscriber:
    def __init__(self):
        self.key, self.auth = ec.generate_private_key(CURVE), os.urandom(16)
        self.point = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.keys = {"p256dh": encoded(self.point), "auth": encoded(self.auth)}
        self.received = []
        self.answer = 201
        """A status, "hang" or "redirect"."""
        self.tries = 0

    def decrypt(self, body):
        salt, theirs, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.key.exchange(
            ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, theirs)
        )
        secret = derived(shared, self.auth, b"WebPush: info\0" + self.point + theirs, 32)
        key = derived(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = derived(secret, salt, b"Content-Encoding: nonce\0", 12)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])


def verified_claims(authorization, public_key):
    """None unless the token is signed by the key with which the browser subscribed."""
    fields = dict(
        part.strip().split("=", 1) for part in authorization.removeprefix("vapid ").split(",")
    )
    signed, _dot, signature = fields["t"].rpartition(".")
    halves = (int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:]))
    try:
        key = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decoded(public_key))
        key.verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256()))
    except InvalidSignature:
        return None
    return json.loads(decoded(signed.split(".")[1])) if fields["k"] == public_key else None


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        subscriber, key = service.subscriptions[self.path]
        subscriber.tries += 1
        claims = verified_claims(self.headers["Authorization"], key)
        valid = claims and claims["aud"] == service.url and 0 < claims["exp"] - time.time() < 86400
        if subscriber.answer == "hang":
            service.closing.wait(60)
            return
        status = {"redirect": 307}.get(subscriber.answer, subscriber.answer) if valid else 403
        if status == 201:
            extra = {
                "sub": claims["sub"],
                "topic": self.headers["Topic"],
                "ttl": self.headers["TTL"],
            }
            subscriber.received.append(subscriber.decrypt(body) | extra)
        self.send_response(status)
        self.send_header("Location", self.path)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *arguments):
        pass


class PushService(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        certificate, key = make_certificate(folder)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate, key)
        self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"https://{self.host}"
        self.environment = {"REQUESTS_CA_BUNDLE": str(certificate), "no_proxy": "127.0.0.1"}
        self.subscriptions, self.closing = {}, Event()
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def subscribe(self, public_key):
        """Returns the subscriber, and the fields that its browser would send to the site."""
        subscriber, path = Subscriber(), f"/send/{encoded(os.urandom(12))}"
        self.subscriptions[path] = subscriber, public_key
        return subscriber, {"endpoint": self.url + path, **subscriber.keys}

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()
