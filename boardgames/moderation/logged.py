"""The actions that moderation writes in the log."""

from django.utils.translation import gettext_lazy as _

from boardgames.audit.log import action
from boardgames.moderation.models import Kind

SANCTIONS = {kind.value: action(kind.value, kind.label) for kind in Kind}
UNDONE = action("undo", _("Sanction undone"))
CLAIMED = action("claim", _("Case claimed"))
RELEASED = action("release", _("Case released"))
DISMISSED = action("dismiss", _("Case dismissed"))
CLOSED = action("close", _("Case closed"))
LAPSED = action("case-lapsed", _("Case closed, as the account was deleted"))
CHAT_READ = action("chat-read", _("Reported chat read"))
APPEAL_GRANTED = action("appeal-granted", _("Appeal granted"))
APPEAL_REFUSED = action("appeal-refused", _("Appeal turned down"))

ABOUT_CASES = (CLAIMED, RELEASED, DISMISSED, CLOSED, LAPSED, CHAT_READ)
"""Shown only to those who may read the case, as a note may name a reporter."""
