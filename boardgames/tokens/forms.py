from django import forms
from django.utils.translation import gettext_lazy as _

from boardgames.accounts.forms import AS_TYPED
from boardgames.tokens.models import Token


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("The token’s name"),
        max_length=Token.NAME_LENGTH,
        help_text=_("What it is for. Only you see this."),
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    read_only = forms.BooleanField(label=_("Read-only: it cannot play"), required=False)


class BotForm(forms.Form):
    """`bot_accounts.make` checks the name."""

    username = forms.CharField(
        label=_("The bot’s name"),
        help_text=_("Other players see it, and that the bot is yours."),
        widget=forms.TextInput({**AS_TYPED, "autocomplete": "off"}),
    )
