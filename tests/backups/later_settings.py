"""A later release: today's site with one more migration."""

from boardgames.settings import *  # noqa: F403

MIGRATION_MODULES = {"chat": "tests.backups.later_chat"}
