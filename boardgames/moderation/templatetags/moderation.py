from django import template
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.moderation import staff

register = template.Library()

_MOST_SHOWN = 9


@register.inclusion_tag("moderation/waiting.html")
def waiting_count(moderator: User) -> dict[str, str]:
    """The cases and appeals that wait, in the shape of the notifications' bell."""
    count = staff.waiting_cases(moderator).count() + staff.waiting_appeals(moderator).count()
    shown = f"{_MOST_SHOWN}+" if count > _MOST_SHOWN else str(count or "")
    return {"count": shown, "label": _("Moderation: %(count)s waiting") % {"count": count}}
