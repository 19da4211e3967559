"""The form from which a tournament's terms are chosen."""

import unicodedata
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from boardgames.accounts.models import Policy
from boardgames.lobby import admission
from boardgames.lobby.pages.fields import Chips, PaceField, Switch
from boardgames.matches.pace import Pace
from boardgames.matches.playing import are_standard
from boardgames.tournaments import organising
from boardgames.tournaments.acts import TERM_LABELS as LABELS
from boardgames.tournaments.models import (
    NAME_LENGTH,
    USUAL_PAUSE,
    Bots,
    Format,
    Status,
    Tournament,
)
from games.registry import Game, all_games, get_game

_MAX_ROUNDS = 50
_LONGEST_PAUSE = 14 * 24 * 60 * 60
_FURTHEST = timedelta(days=730)
_MANUAL = "manual"
_USUAL_PACE = Pace(300, 5)
_PACES = (Pace(180, 2), _USUAL_PACE, Pace(600, 10), Pace(900, 10), Pace(days=1), Pace(days=3))
_PAUSES = (0, USUAL_PAUSE, 180, 300, 600)
_MOMENT = "%Y-%m-%dT%H:%M"
_JUST_NOW = timedelta(minutes=1)

FIELD_OF = {
    "name": "name",
    "slugs": "game",
    "format": "format",
    "pace_text": "pace",
    "seat_count": "seats",
    "rated": "rated",
    "listed": "visibility",
    "real_boards": "boards",
    "round_count": "rounds",
    "pause": "pause",
    "starts_at": "starts",
    "closes_at": "closes",
    "allows_holidays": "holidays",
    "bots": "bots",
}
"""For each of the model's terms, but `options`."""


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        name = " ".join((super().to_python(value) or "").split())
        if any(unicodedata.category(character) == "Cc" for character in name):
            raise forms.ValidationError(_("The name cannot hold control characters."))
        return name


class _GamesField(forms.MultipleChoiceField):
    def to_python(self, value: Any) -> list[str]:
        return [slug.strip().lower() for slug in super().to_python(value) or () if slug.strip()]


class _PauseField(forms.Field):
    """Seconds, or None for `manual`."""

    def to_python(self, value: Any) -> int | None:
        text = str(USUAL_PAUSE if value in self.empty_values else value).strip().lower()
        if text == _MANUAL:
            return None
        if not (
            text.isascii() and text.isdigit() and len(text) < 10 and int(text) <= _LONGEST_PAUSE
        ):
            refusal = _("Give 0 to %(most)s seconds, or manual.")
            raise forms.ValidationError(refusal, params={"most": _LONGEST_PAUSE})
        return int(text)


def _moment_field(label: Any, help_text: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, _MOMENT)
    return forms.DateTimeField(label=label, required=False, widget=widget, help_text=help_text)


def _pause_label(seconds: int) -> str:
    if seconds % 60 or not seconds:
        return ngettext("%(count)s second", "%(count)s seconds", seconds) % {"count": seconds}
    minutes = seconds // 60
    return ngettext("%(count)s minute", "%(count)s minutes", minutes) % {"count": minutes}


class TermsForm(forms.Form):
    """Given a tournament, it shows just the fields that can still change."""

    name = NameField(label=LABELS["name"], max_length=NAME_LENGTH)
    game = _GamesField(
        label=LABELS["slugs"],
        widget=forms.CheckboxSelectMultiple,
        help_text=_("With several, the rounds take them in turn."),
        error_messages={
            "required": _("Choose at least one game."),
            "invalid_choice": _("This site does not offer that game."),
        },
    )
    format = Chips(LABELS["format"], dict(Format.choices), Format.SWISS.value)
    pace = PaceField(label=LABELS["pace_text"], required=False, initial=str(_USUAL_PACE))
    boards = Chips(
        LABELS["real_boards"], {"online": _("Online"), "real": _("Real boards")}, "online"
    )
    starts = _moment_field(LABELS["starts_at"], _("Left empty, it starts when you say."))
    rated = Switch(LABELS["rated"], {"off": _("Casual"), "on": _("Rated")}, "off")
    bots = Chips(LABELS["bots"], dict(Bots.choices), Bots.NONE.value)
    visibility = Chips(
        LABELS["listed"], {"public": _("Anyone"), "link": _("Only with the link")}, "public"
    )
    rounds = forms.IntegerField(
        label=LABELS["round_count"],
        required=False,
        min_value=1,
        max_value=_MAX_ROUNDS,
        help_text=_("For a Swiss. Left empty, there are enough for its players."),
    )
    pause = _PauseField(label=LABELS["pause"], required=False, initial=USUAL_PAUSE)
    closes = _moment_field(
        LABELS["closes_at"],
        _(
            "For a league: a round robin by days a move. A match that is unfinished then goes to "
            "whoever has used less time."
        ),
    )
    holidays = Switch(LABELS["allows_holidays"], {"on": _("Allowed"), "off": _("Forbidden")}, "on")

    def __init__(self, data: QueryDict | None = None, tournament: Tournament | None = None) -> None:
        self.tournament = tournament
        initial = _initial(tournament) if tournament else {}
        if data is not None and tournament:
            data = _with_the_rest(data, initial)
        super().__init__(data, initial=initial)
        offered = admission.offered_games()
        self.games = [
            game for game in all_games() if game in offered or game.slug in initial.get("game", ())
        ]
        self._add_choices()
        self.fields["rated"].help_text = _("Guests can enter only a casual tournament.")
        self.fields["holidays"].help_text = _("Whether a player can pause a turn-based clock.")
        self.fields["bots"].help_text = _(
            "Programs that members have written. They play casual matches, and only online."
        )
        if tournament:
            warning = _("If you change this, whoever no longer fits is withdrawn.")
            self.fields["bots"].help_text = f"{self.fields['bots'].help_text} {warning}"

    def _add_choices(self) -> None:
        games = self.fields["game"]
        assert isinstance(games, forms.ChoiceField)
        games.choices = [(game.slug, game.title) for game in self.games]
        counts = sorted({count for game in self.games for count in game.rules.seat_counts})
        self.fields["seats"] = Chips(LABELS["seat_count"], {count: count for count in counts}, 2)
        paces = {str(pace): pace.label for pace in _PACES}
        pauses = {str(seconds): _pause_label(seconds) for seconds in _PAUSES}
        # A value that no button offers gets one, so that showing the form again keeps it.
        if pace := self._sent("pace"):
            paces[str(self["pace"].value())] = pace.label
        if seconds := self._sent("pause"):
            pauses[str(self["pause"].value())] = _pause_label(seconds)
        pauses[_MANUAL] = str(_("Until I say"))
        self.fields["pace"].widget = forms.RadioSelect(choices=list(paces.items()))
        self.fields["pause"].widget = forms.RadioSelect(choices=list(pauses.items()))
        for game in self.games:
            for option in game.rules.options:
                wording = game.wording
                label = f"{game.title}: {wording.option_labels.get(option.name, option.name)}"
                values = {
                    value: wording.option_value(option.name, value) for value in option.values
                }
                self.fields[option.name] = Chips(label, values, option.default)

    def _sent(self, name: str) -> Any:
        try:
            return self.fields[name].to_python(self[name].value() or None)
        except forms.ValidationError:
            return None

    def main_fields(self) -> list[forms.BoundField]:
        """A field that is not offered still appears when it has an error to show."""
        names = ["name", "game", "format", "pace", "boards", "starts"]
        if self.tournament and self.tournament.status != Status.OPEN:
            names = [FIELD_OF[term] for term in organising.editable(self.tournament)]
            names += self.errors
        return [field for field in self if field.name in names]

    def rare_fields(self) -> list[forms.BoundField]:
        if self.tournament and self.tournament.status != Status.OPEN:
            return []
        main = self.main_fields()
        rare = [field for field in self if field not in main]
        admits_bots = self.tournament and self.tournament.admits_bots
        if Policy.current().api_allowed or admits_bots or "bots" in self.errors:
            return rare
        return [field for field in rare if field.name != "bots"]

    @property
    def asks_for_a_time(self) -> bool:
        return any(field.name in ("starts", "closes") for field in self.main_fields())

    def clean_game(self) -> list[str]:
        slugs: list[str] = self.cleaned_data["game"]
        if len(slugs) > _MAX_ROUNDS:
            raise forms.ValidationError(_("Choose at most %(most)s games.") % {"most": _MAX_ROUNDS})
        before = self.initial.get("game", [])
        # Checkboxes cannot say an order, so the same ones keep theirs.
        return before if sorted(set(before)) == sorted(slugs) else slugs

    def clean_pace(self) -> Pace:
        pace: Pace = self.cleaned_data["pace"] or _USUAL_PACE
        if pace == Pace():
            raise forms.ValidationError(_("A tournament needs a clock. Choose a pace."))
        return pace

    def clean_starts(self) -> datetime | None:
        return self._to_come("starts")

    def clean_closes(self) -> datetime | None:
        return self._to_come("closes")

    def _to_come(self, name: str) -> datetime | None:
        moment: datetime | None = self.cleaned_data[name]
        before: datetime | None = self.initial.get(name)
        if moment is None:
            return None
        if before and abs(moment.timestamp() - before.timestamp()) < 60:  # A page has no seconds.
            return before
        if moment < timezone.now() - _JUST_NOW:
            raise forms.ValidationError(_("That time has passed."))
        if moment > timezone.now() + _FURTHEST:
            raise forms.ValidationError(_("Choose a time within two years."))
        return moment

    def clean(self) -> None:
        if self.errors:
            return
        event = Tournament(**self.terms())
        for game in dict.fromkeys(event.games):
            self._check_game(event, game)
        if event.seat_count != 2 and event.format != Format.SWISS:
            self.add_error("seats", _("Only a Swiss can seat more than two at a table."))
        if event.closes_at and not event.is_league:
            refusal = _("Only a league has a closing date: a round robin by days a move.")
            self.add_error("closes", refusal)
        elif event.closes_at and event.starts_at and event.closes_at <= event.starts_at:
            self.add_error("closes", _("The closing date must come after the start."))

    def _check_game(self, event: Tournament, game: Game) -> None:
        """Tables may be smaller than the terms say, down to two."""
        if missing := set(range(2, event.seat_count + 1)) - set(game.rules.seat_counts):
            refusal = _("%(game)s cannot seat %(count)s players.")
            self.add_error("seats", refusal % {"game": game.title, "count": max(missing)})
        if event.rated and not are_standard(game, event.options[game.slug]):
            self.add_error(
                "rated",
                _("A rated match uses the standard options. Put them back, or play a casual one."),
            )

    def terms(self) -> dict[str, Any]:
        """By the model's names, for `organising`."""
        chosen = self.cleaned_data
        return {
            **{term: chosen[name] for term, name in FIELD_OF.items()},
            "pace_text": str(chosen["pace"]),
            "rated": chosen["rated"] == "on",
            "listed": chosen["visibility"] == "public",
            "allows_holidays": chosen["holidays"] == "on",
            "real_boards": chosen["boards"] == "real",
            "options": {
                slug: {one.name: chosen[one.name] for one in get_game(slug).rules.options}
                for slug in chosen["game"]
            },
        }


def _initial(tournament: Tournament) -> dict[str, Any]:
    options = {name: value for one in tournament.options.values() for name, value in one.items()}
    return {
        **options,
        **{name: getattr(tournament, term) for term, name in FIELD_OF.items()},
        "rated": "on" if tournament.rated else "off",
        "visibility": "public" if tournament.listed else "link",
        "holidays": "on" if tournament.allows_holidays else "off",
        "boards": "real" if tournament.real_boards else "online",
        "pause": _MANUAL if tournament.pause is None else str(tournament.pause),
    }


def _with_the_rest(data: QueryDict, initial: dict[str, Any]) -> QueryDict:
    """A field that a program leaves out stays as it is."""
    whole = data.copy()
    for name, value in initial.items():
        if name not in data and value is not None:
            if isinstance(value, datetime):
                value = timezone.localtime(value).strftime(_MOMENT)
            whole.setlist(name, value if isinstance(value, list) else [str(value)])
    return whole
