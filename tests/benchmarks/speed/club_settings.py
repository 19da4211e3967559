"""As for any served site in a test, but passwords cost what they really do."""

from boardgames.settings import *  # noqa: F403

ACCOUNT_RATE_LIMITS = False
