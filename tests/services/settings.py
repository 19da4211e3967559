"""The site's own settings, limits included, with passwords that are quick to check."""

from boardgames.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
