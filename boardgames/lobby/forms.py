from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from boardgames.lobby.tables import Terms
from games.registry import Game


class Chips(forms.TypedChoiceField):
    """One of a few values, in any letter case. Left out, it takes its default."""

    def __init__(self, label: Any, labels: Mapping[Any, Any], default: Any) -> None:
        values = {str(value): value for value in labels}
        super().__init__(
            label=label,
            choices=list(labels.items()),
            coerce=values.__getitem__,
            initial=default,
            empty_value=default,
            required=False,
            widget=forms.RadioSelect,
            error_messages={
                "invalid_choice": _("Choose one of: %(values)s.") % {"values": ", ".join(values)}
            },
        )

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower()


class TableForm(forms.Form):
    def __init__(self, game: Game, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        self.game = game
        counts, wording = game.rules.seat_counts, game.wording
        self.fields["seats"] = Chips(_("Players"), {count: count for count in counts}, counts[0])
        if len(counts) == 1:
            self.fields["seats"].widget = forms.HiddenInput()
        for option in game.rules.options:
            label = wording.option_labels.get(option.name, option.name)
            values = {value: wording.option_value(option.name, value) for value in option.values}
            self.fields[option.name] = Chips(label, values, option.default)
        self.fields["visibility"] = Chips(
            _("Who can join"), {"public": _("Anyone"), "link": _("Only with the link")}, "public"
        )

    def terms(self) -> Terms:
        chosen = self.cleaned_data
        return Terms(
            seats=chosen["seats"],
            options={option.name: chosen[option.name] for option in self.game.rules.options},
            listed=chosen["visibility"] == "public",
        )
