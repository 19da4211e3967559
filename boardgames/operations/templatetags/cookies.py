from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def cookie_prefix() -> str:
    return settings.COOKIE_PREFIX
