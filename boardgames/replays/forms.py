from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.record import RecordRefused, read_record
from games.record_json import MAX_BYTES


class UploadForm(forms.Form):
    """Once valid, `cleaned_data["record"]` is a `Record` that plays through."""

    file = forms.FileField(label=_("A record file"), required=False, allow_empty_file=True)
    text = forms.CharField(
        label=_("Or paste the record"),
        required=False,
        strip=False,  # A refusal names a line.
        widget=forms.Textarea({"rows": 6, "spellcheck": "false", "autocapitalize": "off"}),
    )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if file and text.strip():
            raise forms.ValidationError(_("Send either a file or pasted text, not both."))
        if not file and not text.strip():
            raise forms.ValidationError(_("Choose a file, or paste a record."))
        try:
            return {"record": read_record(file.read(MAX_BYTES + 1) if file else text.encode())}
        except RecordRefused as refused:
            raise forms.ValidationError(_sentence(refused)) from None


def _sentence(refused: RecordRefused) -> str:
    if refused.event is None:
        return refused.message
    words = {"number": refused.event, "reason": refused.message}
    return gettext("Event %(number)s: %(reason)s") % words
