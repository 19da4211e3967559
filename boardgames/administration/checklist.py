"""What a new site's administrator has yet to do. Each step is read from the site as it stands."""

from dataclasses import dataclass

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from boardgames.accounts.models import Policy, User
from boardgames.matches.models import Match


@dataclass(frozen=True)
class Step:
    title: str
    done: bool
    url: str = ""
    advice: str = ""


def steps() -> list[Step]:
    policy, page = Policy.current(), reverse("administration:settings")
    members = User.objects.members()
    staff = members.filter(is_moderator=True) | members.filter(is_superuser=True)
    return [
        Step(_("Name the site"), policy.name != Policy().name, page),
        Step(_("Choose who can sign up and watch"), policy.pk is not None, page),
        Step(
            _("Give the site an https address"),
            settings.SITE_URL.startswith("https://"),
            advice=_("Phones need one for notifications. See “HTTPS” in the operator’s manual."),
        ),
        Step(
            _("Invite a first member"), members[1:].exists(), reverse("administration:invitations")
        ),
        Step(
            _("Play a first match"),
            Match.objects.exclude(started_at=None).exists(),
            reverse("lobby:home"),
        ),
        Step(_("Appoint a moderator"), staff[1:].exists(), "#found"),
    ]
