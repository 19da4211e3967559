from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from boardgames.accounts import names
from boardgames.accounts.forms import AS_TYPED
from boardgames.accounts.models import User


class NameForm(forms.Form):
    """Stands in for the password that a guest does not have."""

    name = forms.CharField(label=_("Your name"), widget=forms.TextInput(AS_TYPED))

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        self.fields["name"].help_text = _("Type %(name)s to confirm.") % {"name": user.username}

    def clean_name(self) -> str:
        if names.fold(self.cleaned_data["name"]) != self.user.folded_name:
            raise forms.ValidationError(_("That is not your name."), code="other_name")
        return self.user.username
