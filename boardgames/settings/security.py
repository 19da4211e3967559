"""Which names the site answers to, what browsers may do on it, and how much they may send."""

from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from boardgames.settings import environment

DEBUG = False

SITE_URL = environment.site_url()
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *environment.extra_hosts()]
if SITE_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(SITE_URL).netloc)[0])
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
# Where other devices on the network reach this machine. `serve --host` fills it in.
NETWORK_URL = ""
TRUSTED_PROXIES = environment.trusted_proxies()
COOKIE_PREFIX = environment.cookie_prefix()
# A browser names its own push service, and the site must not post to just any address.
# A name that begins with a dot stands for the hosts below it.
PUSH_HOSTS = [
    *("fcm.googleapis.com", ".push.services.mozilla.com", ".push.apple.com", ".notify.windows.com"),
    *environment.push_hosts(),
]
CSRF_FAILURE_VIEW = "boardgames.operations.views.form_refused"

_HTTPS = SITE_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _HTTPS else 0
# These two ask for HSTS on every subdomain, and in browsers' preload lists. Both bind hosts that
# are not this site's, and are hard to undo, so they are for the domain's owner to set at the proxy.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Over plain HTTP a browser ignores this header, and logs an error on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _HTTPS else None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
REQUEST_SECONDS = 30  # For a whole request to arrive. The largest takes 21 at 400 kbit/s.
SOCKET_MAX_MESSAGE_SIZE = 4 * 1024
