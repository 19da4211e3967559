from urllib.parse import urlsplit

from django import template

from boardgames.operations import addresses

register = template.Library()


@register.simple_tag(takes_context=True)
def public_url(context: template.Context, path: str) -> str:
    """A full link to `path`, for sending to someone else."""
    return addresses.public_url(context["request"], path)


@register.filter
def stays_on_this_computer(link: str) -> bool:
    return addresses.is_loopback(urlsplit(link).hostname or "")
