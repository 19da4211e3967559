from datetime import timedelta
from http import HTTPStatus
from typing import Any

from allauth.mfa.utils import is_mfa_enabled
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from boardgames.accounts.models import Policy, User
from boardgames.administration import activity, checklist, health, invitations, players, policy
from boardgames.administration.forms import InvitationForm, PolicyForm, accounts_like, full_account
from boardgames.administration.late_work import late_work
from boardgames.administration.models import Invitation
from boardgames.matches import presence
from boardgames.matches.models import Match, Status
from boardgames.moderation import powers
from boardgames.moderation.models import Appeal, Report
from boardgames.moderation.pages.responses import for_those_who, posted
from boardgames.web.paging import page_of
from boardgames.web.refusals import Outdated

_FOUND_A_PAGE = 10

get_or_post = require_http_methods(["GET", "HEAD", "POST"])
for_administrators = for_those_who(lambda user: user.is_administrator)


@require_safe
@for_administrators
def overview(request: HttpRequest, actor: User) -> HttpResponse:
    name = request.GET.get("name", "")
    if name and (found := full_account(name)):
        return redirect("administration:player", found.username)
    people = User.objects.filter(is_active=True, is_bot=False)
    # The time of a report about the administrator would tell them who made it.
    reports = Report.objects.open().exclude(case__player=actor)
    appeals = Appeal.objects.open().exclude(sanction__player=actor)
    steps, weeks = checklist.steps(), activity.weeks()
    context = {
        "steps": steps,
        "steps_done": sum(step.done for step in steps),
        "weeks": weeks,
        "bars": activity.bars(weeks),
        "findings": health.findings(),
        "name": name,
        "found": name and page_of(request, accounts_like(name), _FOUND_A_PAGE, "found"),
        "late_work": late_work(),
        "accounts": User.objects.members().count(),
        "guests": people.filter(is_guest=True).count(),
        "newcomers": people.filter(date_joined__gt=timezone.now() - timedelta(days=7)).count(),
        "online": presence.since().filter(user__is_bot=False).values("user").distinct().count(),
        "in_play": Match.objects.filter(status=Status.PLAYING).count(),
        "waiting": Match.objects.filter(status=Status.WAITING).count(),
        "reports": reports.count(),
        "oldest_report": reports.first(),
        "unheard": powers.is_sole_administrator(actor) and actor.cases.open().exists(),
        "appeals": appeals.count(),
        "oldest_appeal": appeals.first(),
        "administrators": people.filter(is_superuser=True).order_by("folded_name"),
        "moderators": people.filter(is_moderator=True).order_by("folded_name"),
    }
    return render(request, "administration/overview.html", context)


@get_or_post
@for_administrators
def settings(request: HttpRequest, actor: User) -> HttpResponse:
    # Not the cached one, which a form would alter even when it is refused.
    form = PolicyForm(posted(request), instance=Policy.objects.first() or Policy())
    if form.is_valid():
        try:
            policy.change(actor, form)
        except Outdated as refusal:
            form.add_error(None, refusal.message)
            context = {"form": form}
            return render(request, "administration/settings.html", context, status=refusal.status)
        messages.success(request, _("The settings are saved."))
        return redirect("administration:settings")
    return _form_page(request, "administration/settings.html", {"form": form})


@get_or_post
@for_administrators
def invite(request: HttpRequest, actor: User) -> HttpResponse:
    form = InvitationForm(posted(request))
    if form.is_valid():
        invitations.issue(actor, **form.cleaned_data)
        return redirect("administration:invitations")
    context = {"form": form, "invitations": Invitation.objects.usable().order_by("-pk")}
    return _form_page(request, "administration/invitations.html", context)


def _form_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if context["form"].is_bound else HTTPStatus.OK
    return render(request, template, context, status=status)


@require_POST
@for_administrators
def revoke(request: HttpRequest, actor: User, key: str) -> HttpResponse:
    if invitation := Invitation.objects.filter(key=key).first():
        invitations.revoke(actor, invitation)
    messages.success(request, _("The invitation is revoked."))
    return redirect("administration:invitations")


@get_or_post
@for_administrators
def player(request: HttpRequest, actor: User, name: str) -> HttpResponse:
    if (account := full_account(name)) is None:
        raise Http404
    context = {"player": account, "two_factor": is_mfa_enabled(account)}
    if request.method == "POST":
        match request.POST.get("action"):
            case "appoint" | "dismiss" as action:
                players.set_moderator(actor, account, action == "appoint")
            case "appoint-administrator":
                players.appoint_administrator(actor, account)
            case "reset-two-factor":
                players.reset_two_factor(actor, account)
            case "reset-link":
                context["reset_path"] = players.reset_path(actor, account)
            case _:
                raise BadRequest
        if "reset_path" not in context:
            return redirect("administration:player", account.username)
    return render(request, "administration/player.html", context)
