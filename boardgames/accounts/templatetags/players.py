from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from boardgames.accounts.models import User

register = template.Library()


@register.filter
def badged(player: User) -> SafeString | str:
    """Like `{{ player }}`, with the label drawn as a badge. For a heading or a list of players."""
    if not player.is_bot:
        return player.username
    return format_html('{} <span class="badge">{}</span>', player.username, _("Bot"))
