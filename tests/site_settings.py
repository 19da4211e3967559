"""The site's own settings for a served site, where one address signs up many players quickly."""

from boardgames.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
ACCOUNT_RATE_LIMITS = False
