from django import forms
from django.utils.translation import gettext_lazy as _

from boardgames.lobby.pages.fields import level_field


class TryAgainForm(forms.Form):
    event = forms.IntegerField(label=_("Event"), min_value=0)
    seat = forms.IntegerField(label=_("Seat"), required=False)
    bot = level_field(default=None)
