"""A moderator's pages about one player."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from boardgames.accounts.models import User
from boardgames.matches.models import Match
from boardgames.moderation import appealing, cases, powers, sanctioning
from boardgames.moderation.models import Appeal, Kind, Report, Sanction
from boardgames.moderation.pages import dossier, forms, wording
from boardgames.moderation.pages.responses import for_moderators, form_page, posted
from boardgames.web.refusals import Outdated


def _player(moderator: User, number: int) -> User:
    player = get_object_or_404(User, pk=number)
    powers.require_reader(moderator, player)
    return player


def _last_read(request: HttpRequest) -> int:
    """The newest report on the page from which the moderator came."""
    number = request.GET.get("read", "")
    return int(number) if number.isdecimal() and len(number) < 18 else 0


@for_moderators
def case(request: HttpRequest, moderator: User, number: int) -> HttpResponse:
    context = dossier.of(_player(moderator, number), moderator)
    return render(request, "moderation/case.html", context)


@for_moderators
@require_POST
def claim(request: HttpRequest, moderator: User, number: int) -> HttpResponse:
    change = cases.release if "release" in request.POST else cases.claim
    try:
        change(moderator, _player(moderator, number))
    except Outdated as refusal:
        messages.warning(request, refusal.message)
    return redirect("moderation:case", number)


@for_moderators
def close(request: HttpRequest, moderator: User, number: int) -> HttpResponse:
    player = _player(moderator, number)
    form = forms.CloseForm(posted(request))

    def act() -> HttpResponse:
        return _close(request, moderator, player, form.cleaned_data["reason"])

    return form_page(request, "close", form, act, player=player)


def _close(request: HttpRequest, moderator: User, player: User, note: str) -> HttpResponse:
    try:
        cases.close(moderator, player, note, last_read=_last_read(request))
    except Outdated as refusal:
        messages.warning(request, refusal.message)
        return redirect("moderation:case", player.pk)
    messages.success(request, _("The case is closed."))
    return redirect("moderation:queue")


@for_moderators
def sanction(request: HttpRequest, moderator: User, number: int, kind: str) -> HttpResponse:
    player = _player(moderator, number)
    address = forms.SubjectForm(request.GET)
    if kind not in wording.ACTIONS or not address.is_valid():
        raise Http404
    match = message = None
    if kind == Kind.HIDE:
        message = get_object_or_404(player.chat_messages, pk=address.cleaned_data["message"])
    elif kind in sanctioning.ON_A_MATCH:
        match = get_object_or_404(Match, code=address.cleaned_data["match"], seats__user=player)
    reports = Report.objects.open().filter(case__player=player)
    categories = set(reports.values_list("category", flat=True))
    # Where the reports differ, a guess could give the player the wrong reason.
    stock = min(categories) if len(categories) == 1 else ""
    initial = {"hours": "24", "stock": stock, "close": kind in wording.ON_A_PLAYER}
    form = forms.SanctionForm(kind, posted(request), closable=bool(categories), initial=initial)

    def act() -> HttpResponse:
        reason = form.reason_for(player)
        given = sanctioning.impose(
            moderator, player, kind, reason, until=form.until, match=match, message=message
        )
        done = _("%(name)s: %(sanction)s.") % {"name": given.player, "sanction": given}
        messages.success(request, done)
        if form.cleaned_data.get("close"):
            return _close(request, moderator, player, reason)
        return redirect("moderation:case", player.pk)

    context = {"player": player, "action": wording.ACTIONS[kind], "match": match, "said": message}
    return form_page(request, "sanction", form, act, **context)


@for_moderators
def undo(request: HttpRequest, moderator: User, number: int) -> HttpResponse:
    given = get_object_or_404(Sanction, pk=number)
    player = _player(moderator, given.player_id)
    form = forms.UndoForm(posted(request))

    def act() -> HttpResponse:
        sanctioning.undo(moderator, given, form.cleaned_data["reason"])
        messages.success(request, _("It has been undone."))
        return redirect("moderation:case", player.pk)

    return form_page(request, "undo", form, act, player=player, sanction=given)


@for_moderators
def answer(request: HttpRequest, moderator: User, number: int) -> HttpResponse:
    appeal = get_object_or_404(Appeal, pk=number)
    powers.require_appeal_judge(moderator, appeal.sanction)
    form = forms.AnswerForm(posted(request))

    def act() -> HttpResponse:
        granted = form.cleaned_data["verdict"] == "grant"
        appealing.decide(moderator, appeal, form.cleaned_data["reason"], granted=granted)
        messages.success(request, _("Your answer has been sent."))
        return redirect("moderation:appeals")

    given = appeal.sanction
    context = {"player": given.player, "sanction": given, "reports": dossier.behind(given)}
    return form_page(request, "answer", form, act, **context)
