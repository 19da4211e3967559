import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from boardgames.accounts.models import Policy, User
from games.registry import all_games


class PolicyForm(forms.ModelForm):  # type: ignore[type-arg]
    games_off = forms.MultipleChoiceField(
        label=_("Games switched off"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Nobody can open a table for these. Matches in play go on."),
    )

    class Meta:
        model = Policy
        fields = (
            *("name", "notice", "registration", "guests_allowed", "chat_allowed", "games_off"),
            *("conduct", "watched_words"),
        )
        widgets = {
            "registration": forms.RadioSelect,
            "conduct": forms.Textarea({"rows": 6}),
            "watched_words": forms.Textarea({"rows": 4}),
        }
        help_texts = {
            "notice": _("Shown at the top of every page until you clear it."),
            "registration": _(
                "Guests need no account. To keep strangers out, switch them off too."
            ),
            "conduct": _("Plain text. Left empty, the site shows a short standard version."),
            "watched_words": _(
                "One word or phrase on each line. Saying one in a chat raises a case."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        games = self.fields["games_off"]
        assert isinstance(games, forms.ChoiceField)
        games.choices = [(game.slug, game.title) for game in all_games()]

    def clean_name(self) -> str:
        """It goes into mail headers."""
        name = " ".join(self.cleaned_data["name"].split())
        if any(unicodedata.category(character) == "Cc" for character in name):
            raise forms.ValidationError(_("The name cannot hold control characters."))
        return name


class InvitationForm(forms.Form):
    uses = forms.IntegerField(label=_("People"), min_value=1, max_value=1000, initial=1)
    days = forms.IntegerField(label=_("Days"), min_value=1, max_value=365, initial=7)


def full_account(name: str) -> User | None:
    return User.objects.named(name).filter(is_guest=False, deleted_at=None).first()
