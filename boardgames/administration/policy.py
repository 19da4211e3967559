"""Changing the site-wide switches."""

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from boardgames.accounts.models import Organisers, Policy, Registration, User
from boardgames.administration.forms import PolicyForm
from boardgames.audit import log
from boardgames.audit.models import Entry
from boardgames.web.refusals import Outdated
from boardgames.web.transactions import action
from games.registry import all_games


def _stored_as(value: object) -> str:
    return ", ".join(value) if isinstance(value, list) else str(value)


def _label(name: str) -> str:
    field = PolicyForm.base_fields.get(name)
    return str(capfirst(field.label)) if field else name


def _in_words(name: str, stored: str) -> str:
    if not stored:
        return pgettext("setting", "None")
    if name == "registration":
        return str(dict(Registration.choices).get(stored, stored))
    if name == "organisers":
        return str(dict(Organisers.choices).get(stored, stored))
    if name == "games_off":
        titles = {game.slug: str(game.title) for game in all_games()}
        return ", ".join(titles.get(slug, slug) for slug in stored.split(", "))
    if isinstance(getattr(Policy(), name, None), bool):
        return pgettext("setting", "On") if stored == "True" else pgettext("setting", "Off")
    return stored


def _describe(entry: Entry) -> tuple[str, str]:
    return _label(entry.subject), _in_words(entry.subject, entry.reason)


CHANGED = log.action("setting", _("Changed a setting"), _describe)


@action
def change(actor: User, form: PolicyForm) -> None:
    """Save what was edited. Raises Outdated where someone else has changed the same meanwhile."""
    policy, _created = Policy.objects.select_for_update().get_or_create(pk=1)
    edits = form.edits_to(policy)
    if overtaken := [name for name in edits if form.was_overtaken(name, policy)]:
        for name in overtaken:
            now = _in_words(name, _stored_as(getattr(policy, name)))
            form.add_error(name, _("It is now: %(value)s") % {"value": now})
        form.catch_up(overtaken, policy)
        refusal = _(
            "Nothing was saved. Someone changed the marked settings after you opened this page. "
            "Save again to replace their choice with yours."
        )
        raise Outdated(str(refusal), code="settings_changed")
    for name, value in edits.items():
        setattr(policy, name, value)
        log.record(actor, CHANGED, subject=name, reason=_stored_as(value))
    policy.save()
