"""Outgoing mail. Without EMAIL_URL the site sends none."""

from urllib.parse import urlsplit

from django.http.request import split_domain_port

from boardgames.settings import environment

_server = environment.mail_server()
_domain = split_domain_port(urlsplit(environment.site_url()).netloc)[0] or "localhost"

MAIL_ENABLED = bool(_server.host)
EMAIL_BACKEND = f"django.core.mail.backends.{'smtp' if MAIL_ENABLED else 'dummy'}.EmailBackend"
EMAIL_HOST = _server.host
EMAIL_PORT = _server.port
EMAIL_HOST_USER = _server.user
EMAIL_HOST_PASSWORD = _server.password
EMAIL_USE_TLS = _server.scheme == "smtp+tls"
EMAIL_USE_SSL = _server.scheme == "smtps"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.mail_sender() or f"boardgames@{_domain}"
