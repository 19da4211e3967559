import hashlib
import unicodedata
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from boardgames.accounts.models import Policy, User
from boardgames.administration.models import NOTE_LENGTH
from boardgames.lobby.pages.fields import Switch
from boardgames.web.searching import Found
from games.registry import all_games

_A_PERSONS_ACCOUNT = Q(is_guest=False, is_bot=False, deleted_at=None)


def _digest(value: object) -> str:
    """The same for a stored value and for what a browser sends back untouched."""
    parts = sorted(value) if isinstance(value, list) else str(value).strip().splitlines()
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


class _OnOrOff(Switch):
    """Unlike a checkbox, it can be left out, and is then None."""

    def __init__(self, label: Any, help_text: Any) -> None:
        labels = {"on": pgettext_lazy("setting", "On"), "off": pgettext_lazy("setting", "Off")}
        super().__init__(label, labels, None)
        self.help_text, self.coerce = help_text, "on".__eq__

    def prepare_value(self, value: Any) -> Any:
        return ("on" if value else "off") if isinstance(value, bool) else value


class PolicyForm(forms.ModelForm):  # type: ignore[type-arg]
    """The page says what it showed, so that an old tab saves only what was edited in it.

    A script that does not say so saves every field.
    """

    shown = forms.CharField(required=False, widget=forms.HiddenInput)
    members_only = _OnOrOff(
        label=_("Members only"),
        help_text=_(
            "Only people with an account see names, matches and tournaments. A guest sees just the"
            " table or tournament to which a member sent them a link."
        ),
    )
    club_chat = _OnOrOff(_("Club chat"), _("One chat for all members, moderated like a table’s."))
    api_allowed = _OnOrOff(
        label=_("Programs"),
        help_text=_(
            "Tokens, bot accounts and the API. While this is off no token works, so a bot cannot"
            " move in its matches. Tokens and bots are kept."
        ),
    )
    games_off = forms.MultipleChoiceField(
        label=_("Games switched off"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_(
            "Their waiting tables close, and nobody can open another. Matches in play go on."
        ),
    )

    class Meta:
        model = Policy
        fields = (
            *("name", "notice", "registration", "members_only", "guests_allowed", "chat_allowed"),
            *("club_chat", "api_allowed", "games_off", "organisers", "conduct", "watched_words"),
        )
        widgets = {
            "registration": forms.RadioSelect,
            "organisers": forms.RadioSelect,
            "conduct": forms.Textarea({"rows": 6}),
            "watched_words": forms.Textarea({"rows": 4}),
        }
        help_texts = {
            "notice": _("Shown at the top of every page until you clear it."),
            "registration": _("To keep strangers from watching too, switch on Members only."),
            "conduct": _(
                "Plain text. If you leave it empty, the site shows a short standard version."
            ),
            "watched_words": _(
                "One word or phrase on each line. A chat message, or a name in a tournament, that"
                " contains one is reported to the moderators."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        games = self.fields["games_off"]
        assert isinstance(games, forms.ChoiceField)
        games.choices = [(game.slug, game.title) for game in all_games()]
        self.fields["organisers"].required = False
        self._settings = [name for name in self.fields if name != "shown"]
        digests = (f"{name}:{_digest(getattr(self.instance, name))}" for name in self._settings)
        self.initial["shown"] = " ".join(digests)

    def _as_shown(self) -> dict[str, str]:
        pairs = (pair.partition(":") for pair in self.cleaned_data["shown"].split())
        return {name: digest for name, _colon, digest in pairs}

    def edits_to(self, present: Policy) -> dict[str, object]:
        shown, sent = self._as_shown(), {n: getattr(self.instance, n) for n in self._settings}
        return {
            name: value
            for name, value in sent.items()
            if _digest(value) not in (shown.get(name), _digest(getattr(present, name)))
        }

    def was_overtaken(self, name: str, present: Policy) -> bool:
        return self._as_shown().get(name) not in (None, _digest(getattr(present, name)))

    def catch_up(self, names: list[str], present: Policy) -> None:
        """The page now shows what these settings have become."""
        shown = self._as_shown() | {name: _digest(getattr(present, name)) for name in names}
        data = self.data.copy()  # type: ignore[attr-defined]
        data["shown"] = " ".join(f"{name}:{digest}" for name, digest in shown.items())
        self.data = data

    def clean_organisers(self) -> str:
        """A script that was written before this setting leaves it as it is."""
        return str(self.cleaned_data["organisers"] or self.instance.organisers)

    def clean_members_only(self) -> bool:
        return self._sent_or_stored("members_only")

    def clean_club_chat(self) -> bool:
        return self._sent_or_stored("club_chat")

    def clean_api_allowed(self) -> bool:
        return self._sent_or_stored("api_allowed")

    def _sent_or_stored(self, name: str) -> bool:
        sent = self.cleaned_data[name]
        return bool(getattr(self.instance, name) if sent is None else sent)

    def clean_name(self) -> str:
        """It goes into mail headers."""
        name = " ".join(self.cleaned_data["name"].split())
        if any(unicodedata.category(character) == "Cc" for character in name):
            raise forms.ValidationError(_("The name cannot hold control characters."))
        return name


class InvitationForm(forms.Form):
    note = forms.CharField(
        label=_("Who it is for"),
        required=False,
        max_length=NOTE_LENGTH,
        help_text=_("Only administrators see this, beside each member who came by the link."),
    )
    uses = forms.IntegerField(label=_("People"), min_value=1, max_value=1000, initial=1)
    days = forms.IntegerField(label=_("Days"), min_value=1, max_value=365, initial=7)


def full_account(name: str) -> User | None:
    return User.objects.named(name).filter(_A_PERSONS_ACCOUNT).first()


def accounts_like(part_of_a_name: str) -> Found:
    accounts = User.objects.filter(_A_PERSONS_ACCOUNT).order_by("folded_name")
    return Found(accounts, part_of_a_name, "username")
