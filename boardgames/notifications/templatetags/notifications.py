from django import template

from boardgames.accounts.models import User
from boardgames.notifications import reading

register = template.Library()


@register.inclusion_tag("notifications/bell.html")
def bell(user: User) -> dict[str, str]:
    return reading.bell(user.pk)
