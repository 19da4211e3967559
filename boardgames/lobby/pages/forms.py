import unicodedata
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from boardgames.accounts.forms import AS_TYPED
from boardgames.accounts.models import User
from boardgames.lobby import admission
from boardgames.lobby.pages.fields import (
    HIGHEST_RATING,
    Chips,
    PaceField,
    PlayerField,
    PositionField,
    Switch,
    level_field,
    rating_field,
    seats_field,
    side_field,
)
from boardgames.matches import set_position
from boardgames.matches.models import GIVEN_NAME_LENGTH, Visitor
from boardgames.matches.pace import (
    LONGEST_BANK,
    LONGEST_INCREMENT,
    MOST_DAYS,
    SHORTEST_BANK,
    Pace,
    presets,
)
from boardgames.matches.playing import are_standard
from boardgames.matches.starting import Terms
from boardgames.ratings.models import FLOOR
from boardgames.web.refusals import Invalid, Refusal
from boardgames.web.text import fold
from games.contract import Illegal
from games.minds import LEVELS
from games.position import Position
from games.position_text import write_position
from games.registry import Game

RANGE = ("lowest_rating", "highest_rating")
OWN_PACE = ("pace_minutes", "pace_increment", "pace_days")


def require_valid(form: forms.Form) -> dict[str, Any]:
    """The values of a form that is never shown again, or a refusal that names the wrong field."""
    for field in form:
        if field.errors:
            words = {"label": field.label, "value": field.errors[0]}
            raise Invalid(_("%(label)s: %(value)s") % words, code="bad_field")
    return form.cleaned_data


def _add_options(form: forms.Form, game: Game) -> None:
    for option in game.rules.options:
        label = game.wording.option_labels.get(option.name, option.name)
        values = {value: game.wording.option_value(option.name, value) for value in option.values}
        form.fields[option.name] = Chips(label, values, option.default)


def _written(game: Game, position: Position | None) -> str:
    return write_position(game, position) if position else ""


class TableForm(forms.Form):
    pace = PaceField(label=_("Pace"), required=False, initial=str(Pace()))
    rated = Switch(_("Type of match"), {"off": _("Casual"), "on": _("Rated")}, "off")
    visibility = Chips(
        _("Who can join"), {"public": _("Anyone"), "link": _("Only with the link")}, "public"
    )
    bot = level_field(None)
    invite = forms.BooleanField(required=False)
    pace_minutes = forms.FloatField(
        label=_("Minutes per player"),
        required=False,
        min_value=SHORTEST_BANK / 60,
        max_value=LONGEST_BANK // 60,
    )
    pace_increment = forms.IntegerField(
        label=_("Extra seconds per move"), required=False, min_value=0, max_value=LONGEST_INCREMENT
    )
    pace_days = forms.IntegerField(
        label=_("Or days per move"), required=False, min_value=1, max_value=MOST_DAYS
    )
    opponent = PlayerField(
        label=_("Opponent"),
        required=False,
        help_text=_("Only the player with this name can take the seat."),
        widget=forms.TextInput(AS_TYPED),
    )
    lowest_rating = rating_field(_("Lowest rating"))
    highest_rating = rating_field(_("Highest rating"))

    def __init__(
        self, game: Game, host: Visitor, data: Mapping[str, Any] | None = None, challenge: str = ""
    ) -> None:
        super().__init__(data, initial={"opponent": challenge})
        self.game, self.host = game, host
        self.fields["seats"] = seats_field(game)
        self.fields["position"], self.fields["side"] = PositionField(game), side_field(game)
        if self.is_challenge:
            audiences = {"public": _("Public"), "link": _("Private")}
            self.fields["visibility"] = Chips(_("Who can watch"), audiences, "public")
            self.fields["visibility"].help_text = _(
                "Anyone can find and watch a public match. A private one needs its link."
            )
        paces = [(str(pace), pace.label) for pace in presets(game)]
        self.fields["pace"].widget = forms.RadioSelect(choices=paces)
        _add_options(self, game)

    @property
    def is_challenge(self) -> bool:
        return bool(self["opponent"].value())

    @cached_property
    def challenged_bot(self) -> User | None:
        name = str(self["opponent"].value() or "")
        return User.objects.named(name).filter(is_bot=True).first() if name else None

    @property
    def has_position(self) -> bool:
        return bool(self["position"].value())

    @property
    def side(self) -> int:
        """The host's seat, in a valid form."""
        position, side = self.cleaned_data["position"], self.cleaned_data["side"]
        if position is None:
            return 0
        return set_position.seat_to_move(position) if side is None else int(side)

    def main_fields(self) -> list[forms.BoundField]:
        """A field that is not offered still appears when it has an error to show."""
        afresh = not self.has_position
        offered = {
            "position": not afresh,
            "side": not afresh,
            "opponent": self.is_challenge,
            "seats": afresh and len(self.game.rules.seat_counts) > 1 and not self.is_challenge,
            "bot": not afresh and bool(self["bot"].value()),
            "pace": True,
            "rated": afresh and admission.may_play_rated(self.host) and not self.challenged_bot,
            "visibility": afresh,
        }
        return [self[name] for name, shown in offered.items() if shown or name in self.errors]

    def rare_fields(self) -> list[forms.BoundField]:
        names = [option.name for option in self.game.rules.options]
        if self.has_position:
            names = [name for name in names if name in self.errors]
        if not self.is_challenge:
            names.append("opponent")
        names += [n for n in RANGE if not self.is_challenge or n in self.errors]
        return [self[name] for name in names]

    def pace_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in OWN_PACE]

    def _own_pace(self) -> Pace | None:
        minutes, increment, days = (self.cleaned_data[name] for name in OWN_PACE)
        if days and (minutes or increment):
            raise forms.ValidationError(_("Give a pace either in minutes or in days, not both."))
        if increment and not minutes:
            raise forms.ValidationError(_("Give the minutes as well as the extra seconds."))
        if minutes:
            return Pace(round(minutes * 60), increment or 0)
        return Pace(days=days) if days else None

    def clean(self) -> None:
        if self.errors:
            return
        terms, opponent = self.terms(), self.cleaned_data["opponent"]
        try:
            admission.require_host(self.host, rated=terms.rated)
            if opponent:
                admission.require_invitation(self.host, opponent, rated=terms.rated)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message, code=refusal.code) from None
        if terms.rated and not are_standard(self.game, terms.options):
            raise forms.ValidationError(
                _("A rated match uses the standard options. Put them back, or play a casual one.")
            )
        if terms.bots and (opponent or not self.game.mind):
            self.add_error("bot", _("A bot cannot sit at this table."))
        if opponent and terms.seats != 2:
            self.add_error("seats", _("A challenge is for two players."))
        if self.side >= terms.seats:
            self.add_error(
                "side", _("This position is for %(count)s players.") % {"count": terms.seats}
            )
        if (terms.lowest_rating or FLOOR) > (terms.highest_rating or HIGHEST_RATING):
            raise forms.ValidationError(_("The lowest rating is above the highest."))

    def terms(self) -> Terms:
        chosen = self.cleaned_data
        position = chosen["position"]
        seats = len(position.scores) if position else chosen["seats"]
        return Terms(
            seats=seats,
            options={option.name: chosen[option.name] for option in self.game.rules.options},
            listed=chosen["visibility"] == "public" and not (chosen["invite"] or position),
            pace=self._own_pace() or chosen["pace"] or Pace(),
            rated=chosen["rated"] == "on" and not (chosen["bot"] or position),
            bots=(chosen["bot"],) * (seats - 1) if chosen["bot"] else (),
            lowest_rating=chosen["lowest_rating"],
            highest_rating=chosen["highest_rating"],
            position=_written(self.game, position),
        )


class BotForm(forms.Form):
    """The few fields of a `TableForm` that a match against bots needs."""

    bot = level_field(LEVELS[0])

    def __init__(self, game: Game, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, auto_id="bot_%s", initial={"bot": "even"})
        if len(game.rules.seat_counts) > 1:
            self.fields["seats"] = seats_field(game)


class _NamesField(forms.Field):
    """Repeated. Empty ones are skipped, as the page offers as many as the game can seat."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[str]:
        names = [" ".join(name.split()) for name in value or () if name.strip()]
        if any(len(name) > GIVEN_NAME_LENGTH for name in names):
            refusal = _("A name can have at most %(most)s characters.")
            raise forms.ValidationError(refusal, params={"most": GIVEN_NAME_LENGTH})
        if any(unicodedata.category(character) == "Cc" for character in "".join(names)):
            raise forms.ValidationError(_("The name cannot hold control characters."))
        if len({fold(name) for name in names}) < len(names):
            raise forms.ValidationError(_("Give each player a different name."))
        return names


class OneDeviceForm(forms.Form):
    names = _NamesField(label=_("Names"), required=False)

    def __init__(self, game: Game, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, auto_id="device_%s")
        self.game = game
        self.fields["position"] = PositionField(game)
        _add_options(self, game)

    def name_boxes(self) -> list[tuple[str, bool]]:
        """What each holds, and whether it must be filled in."""
        counts, sent = self.game.rules.seat_counts, self["names"].value() or []
        return [(sent[n] if n < len(sent) else "", n < min(counts)) for n in range(max(counts))]

    def option_fields(self) -> list[forms.BoundField]:
        return [self[option.name] for option in self.game.rules.options]

    def clean_names(self) -> list[str]:
        names: list[str] = self.cleaned_data["names"]
        if len(names) not in (counts := self.game.rules.seat_counts):
            wrong = Illegal("seat-count", count=len(names), allowed=", ".join(map(str, counts)))
            raise forms.ValidationError(self.game.explain(wrong))
        return names

    def terms(self) -> Terms:
        options = {field.name: self.cleaned_data[field.name] for field in self.option_fields()}
        names, position = self.cleaned_data["names"], self.cleaned_data["position"]
        return Terms(options=options, names=tuple(names), position=_written(self.game, position))


class SeekForm(forms.Form):
    pace = PaceField(error_messages={"required": _("Choose a pace.")})
