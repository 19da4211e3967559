"""The kinds of field from which a table's terms are chosen."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from boardgames.accounts.forms import AS_TYPED
from boardgames.accounts.models import User
from boardgames.matches import set_position
from boardgames.matches.models import EVEN_BOT
from boardgames.matches.pace import BadPace, Pace
from boardgames.ratings.models import FLOOR
from boardgames.web.refusals import Refusal
from games.editing import player_name
from games.minds import LEVELS
from games.position import Position
from games.registry import Game

HIGHEST_RATING = 4000


class Chips(forms.TypedChoiceField):
    """One of a few values, in any letter case. Left out, it takes its default."""

    def __init__(self, label: Any, labels: Mapping[Any, Any], default: Any) -> None:
        self.values = {str(value): value for value in labels}
        super().__init__(
            label=label,
            choices=list(labels.items()),
            coerce=self.values.__getitem__,
            initial=default,
            empty_value=default,
            required=False,
            widget=forms.RadioSelect,
        )

    def validate(self, value: str) -> None:
        # Worded only now: most of these fields are made at import, before any language is known.
        if value and value not in self.values:
            refusal = _("Choose one of: %(values)s.")
            raise forms.ValidationError(refusal, params={"values": ", ".join(self.values)})

    def to_python(self, value: Any) -> str:
        return "" if value is None else str(value).strip().lower()


class Switch(Chips):
    """`on` or `off`, by any of their usual names."""

    SYNONYMS = {"true": "on", "1": "on", "yes": "on", "false": "off", "0": "off", "no": "off"}

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        return self.SYNONYMS.get(text, text)

    @classmethod
    def is_on(cls, value: str | None) -> bool:
        """For a switch that decides which form reads the other fields."""
        return cls("", {}, None).to_python(value) == "on"


class PaceField(forms.Field):
    def to_python(self, value: Any) -> Pace | None:
        text = str(value or "").strip()
        try:
            return Pace.read(text) if text else None
        except BadPace as error:
            raise forms.ValidationError(str(error)) from None


class PlayerField(forms.Field):
    def to_python(self, value: Any) -> User | None:
        name = str(value or "").strip()
        if not name:
            return None
        if player := User.objects.named(name).first():
            return player
        raise forms.ValidationError(_("No player has that name."))


class PositionField(forms.Field):
    """In the game's notation. It must be one that can be played on."""

    def __init__(self, game: Game) -> None:
        self.game = game
        # Shown only with a refusal, which the focus brings into sight on a phone.
        widget = forms.TextInput({**AS_TYPED, "autofocus": True})
        super().__init__(label=_("Position"), required=False, widget=widget)

    def to_python(self, value: Any) -> Position | None:
        text = str(value or "").strip()
        try:
            return set_position.playable(self.game, text) if text else None
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


def level_field(default: int | None) -> Chips:
    labels: dict[object, object] = {
        "even": pgettext_lazy("a bot as strong as its opponent", "Even")
    }
    field = Chips(_("Bot’s level"), labels | {level: level for level in LEVELS}, default)
    field.values["even"] = EVEN_BOT
    return field


def side_field(game: Game) -> Chips:
    labels = {seat: player_name(seat) for seat in range(max(game.rules.seat_counts))}
    return Chips(_("Your side"), labels, None)


def seats_field(game: Game) -> Chips:
    counts = game.rules.seat_counts
    return Chips(_("Players"), {count: count for count in counts}, counts[0])


def rating_field(label: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, required=False, min_value=FLOOR, max_value=HIGHEST_RATING
    )
