import re
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from boardgames.web.text import clean
from games.record import RecordRefused, read_record
from games.record_json import MAX_BYTES, changed_character

ADDRESS = re.compile(rb"\s*(?:https?://|[\w.:-]*/matches/)\S+\s*", re.IGNORECASE)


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
        data = file.read(MAX_BYTES + 1) if file else text.encode()
        try:
            return {"record": read_record(data)}
        except RecordRefused as refused:
            reason = _advice(data) or _unseen_cause(text) or _sentence(refused)
            raise forms.ValidationError(reason) from None


def _advice(data: bytes) -> str:
    """For what the site itself hands out, and a player may take for a record."""
    if ADDRESS.fullmatch(data):
        return gettext(
            "That is an address, not a record. Open it in your browser: a finished match has"
            " buttons for its replay and for its record."
        )
    first, _newline, rest = data.strip().partition(b"\n")
    if first.startswith(b"{") and first.rstrip().endswith(b"}") and rest.lstrip().startswith(b"{"):
        return gettext(
            "That is an export of several matches, one on each line. Paste just one of its lines."
        )
    return ""


def _unseen_cause(text: str) -> str:
    """For pasted text that would be a record but for what cleaning takes out."""
    text = text.replace("\r\n", "\n")
    stray = (at for at, one in enumerate(text) if not (one.isascii() or one.isprintable()))
    if (position := next(stray, None)) is None:
        return ""
    try:
        read_record(clean(text).encode())
    except RecordRefused:
        return ""
    return changed_character(text, position)


def _sentence(refused: RecordRefused) -> str:
    if refused.event is None:
        return refused.message
    words = {"number": refused.event, "reason": refused.message}
    return gettext("Event %(number)s: %(reason)s") % words
