"""What every form's text fields share, allauth's and the admin's too."""

import unicodedata
from typing import Any

from django import forms
from django.forms.renderers import DjangoTemplates
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.record_json import described

_TEXT_WIDGETS = (forms.TextInput, forms.Textarea, forms.SearchInput, forms.URLInput)
_ADDRESS = {"inputmode": "email", "autocapitalize": "none", "autocorrect": "off"}


class _BoundField(forms.BoundField):
    def as_widget(
        self, widget: Any = None, attrs: Any = None, only_initial: bool = False
    ) -> SafeString:
        widget = widget or self.field.widget
        if getattr(widget, "input_type", "") == "email":
            # With type="email", a browser refuses a pasted address for a character nobody sees.
            widget = forms.TextInput({**widget.attrs, **_ADDRESS, "spellcheck": "false"})
        if isinstance(widget, _TEXT_WIDGETS):
            attrs = {"dir": "auto", **(attrs or {})}
        return super().as_widget(widget, attrs, only_initial)


class Renderer(DjangoTemplates):
    bound_field_class = _BoundField


def validate_domain(domain: str) -> None:
    """Django lets an address end in any character beyond ASCII, such as a curly quote."""
    for character in domain:
        if not character.isascii() and unicodedata.category(character)[0] not in "LMN":
            refusal = _("An email address cannot hold this character: %(character)s.")
            params = {"character": f"{character} ({described(character)})"}
            raise forms.ValidationError(refusal, code="character", params=params)
    try:
        domain.encode("idna")
    except UnicodeError:
        refusal = _("Mail cannot be sent to “%(domain)s”. Check the part after the @.")
        raise forms.ValidationError(refusal, code="domain", params={"domain": domain}) from None
