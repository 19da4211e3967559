"""Changing the site-wide switches."""

from django.utils.translation import gettext_lazy as _

from boardgames.accounts.models import User
from boardgames.administration.forms import PolicyForm
from boardgames.audit import log
from boardgames.web.transactions import action

CHANGED = log.action("setting", _("Changed a setting"))


@action
def change(actor: User, form: PolicyForm) -> None:
    for name in form.changed_data:
        value = form.cleaned_data[name]
        shown = ", ".join(value) if isinstance(value, list) else str(value)
        log.record(actor, CHANGED, subject=name, reason=shown)
    form.save()
