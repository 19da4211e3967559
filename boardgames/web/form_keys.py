"""The hidden key by which a form that is sent twice is known. See `repeats`.

It travels with the CSRF token, so that no template has to ask for it.
"""

from typing import Any

from django import template
from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.html import format_html

_FIELD = "repeat_key"

register = template.Library()


def hidden_fields(token: object) -> str:
    """A token is masked anew for each page, so a copy makes a key that compresses to nothing."""
    if not token or token == "NOTPROVIDED":
        return ""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{token}">'
        '<input type="hidden" name="{field}" value="{token}">',
        field=_FIELD,
        token=str(token),
    )


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Stands in for Django's own tag, in the admin's and allauth's templates too."""
    return hidden_fields(context.get("csrf_token"))


def has_key(request: HttpRequest) -> bool:
    """Whether it is a form with a key, from a browser that can be told from others."""
    return (
        request.method == "POST"
        and bool(request.COOKIES.get(settings.CSRF_COOKIE_NAME))
        and bool(request.POST.get(_FIELD))
    )


@receiver(user_logged_in)
def _keep_other_forms_alive(request: HttpRequest, **kwargs: Any) -> None:
    """Django has just changed the CSRF secret, which would end every form that is already drawn.

    That includes this one's second tap. Someone who knew the secret before the login still cannot
    forge a form: Django checks its origin, and no cookie goes with another site's POST.
    """
    if has_key(request):
        request.META["CSRF_COOKIE"] = request.COOKIES[settings.CSRF_COOKIE_NAME]
