from django import forms
from django.utils.translation import gettext_lazy as _

from boardgames.analysis.drawing import seat_names
from boardgames.analysis.study import Study
from boardgames.lobby.pages.fields import Chips, level_field


class PlayForm(forms.Form):
    """Only shown here. The lobby reads it, as it does any table's terms."""

    def __init__(self, study: Study) -> None:
        super().__init__(auto_id="play_%s")
        sides = dict(enumerate(seat_names(study.position)))
        self.fields["side"] = Chips(_("Your side"), sides, study.seat or 0)
        self.fields["bot"] = level_field(None)
