"""The fields of the small forms on a tournament's page. See `actions`."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from boardgames.lobby.pages.fields import PlayerField, Switch
from boardgames.tournaments.models import ENTRANT_NAME_LENGTH
from boardgames.tournaments.pages.terms import NameField

_NO_RESULT = "none"
_LARGEST_ID = 2**63 - 1


def _number(label: Any, *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=required, min_value=1, max_value=10_000)


def _id(label: Any, *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=required, min_value=1, max_value=_LARGEST_ID)


class _PlacesField(forms.Field):
    """As in `2,1`; or the field once for each seat; or `none`, which gives no places."""

    widget = forms.MultipleHiddenInput

    def clean(self, value: Any) -> list[int]:
        text = ",".join(value or ()).strip().lower()
        if text == _NO_RESULT:
            return []
        if not re.fullmatch(r"[0-9]{1,3}(\s*,\s*[0-9]{1,3}){0,99}", text):
            raise forms.ValidationError(_("Give each player’s place in seat order, as in 2,1."))
        return [int(place) for place in text.split(",")]


class StartForm(forms.Form):
    round = _number(_("Round"), required=False)


class TableForm(forms.Form):
    round = _number(_("Round"))
    table = _number(_("Table"))
    table_id = _id(_("Table"), required=False)
    """A page sends it, so that an old tab cannot speak for a table that has new seats."""


class ResultForm(TableForm):
    places = _PlacesField(label=_("Places"))


class BoardForm(TableForm):
    real = Switch(_("Real board"), {"on": _("Real board"), "off": _("Online")}, "on")


class NameForm(forms.Form):
    name = NameField(label=_("Name"), max_length=ENTRANT_NAME_LENGTH)


class InviteForm(forms.Form):
    player = PlayerField(label=_("Player"))


class RemoveForm(forms.Form):
    entrant = _id(_("Player"))


class SwapForm(StartForm):
    one = _id(_("Player"))
    other = _id(_("Player"))
