"""A moderator's pages about one player."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from boardgames.accounts.models import User
from boardgames.matches.models import Match
from boardgames.moderation import annulling, appealing, cases, evidence, powers, sanctioning
from boardgames.moderation.models import Appeal, Kind, Report, Sanction
from boardgames.moderation.pages import dossier, forms, wording
from boardgames.moderation.pages.responses import for_moderators, form_page, posted
from boardgames.web.paging import page_of
from boardgames.web.refusals import Outdated

_MATCHES_A_PAGE = 30


def _player(moderator: User, number: int) -> User:
    player = get_object_or_404(User, pk=number)
    powers.require_reader(moderator, player)
    return player


def _shown(request: HttpRequest) -> sanctioning.Shown:
    """What was newest on the page from which the moderator came."""

    def number(name: str) -> int | None:
        text = request.GET.get(name, "")
        return int(text) if text.isdecimal() and len(text) < 18 else None

    return sanctioning.Shown(number("read") or 0, number("seen"))


def _is_reported(player: User, message: int | None) -> bool:
    return message is not None and message in evidence.quoted_from(player)


def _logged(page: HttpResponse, moderator: User, player: User, *, quotes: bool) -> HttpResponse:
    """A form that quotes chat is a reading whenever it is drawn, after a refusal too."""
    if quotes and not isinstance(page, HttpResponseRedirect):
        dossier.log_reading(moderator, player)
    return page


@for_moderators
def case(request: HttpRequest, moderator: User, number: int) -> HttpResponse:
    context = dossier.of(_player(moderator, number), moderator)
    return render(request, "moderation/case.html", context)


@for_moderators
def matches(request: HttpRequest, moderator: User, number: int) -> HttpResponse:
    player = _player(moderator, number)
    page = page_of(request, dossier.matches_of(player), _MATCHES_A_PAGE)
    context = dossier.options(player, moderator, page.rows, _shown(request).report)
    context |= {"page": page, "matches": dossier.rows_of(player, page)}
    return render(request, "moderation/matches.html", context)


@for_moderators
def annul_since(request: HttpRequest, moderator: User, number: int) -> HttpResponse:
    player = _player(moderator, number)
    form = forms.AnnulSinceForm(posted(request))

    def act() -> HttpResponse:
        reason = form.reason_for(player)
        given = sanctioning.annul_since(
            moderator, player, form.start, reason, shown=_shown(request)
        )
        count = given.annulments.count()
        done = ngettext("%(count)s match is annulled.", "%(count)s matches are annulled.", count)
        messages.success(request, done % {"count": count})
        if given.annulments.filter(pending=True).exists():
            messages.info(request, _("The older ones take a few minutes."))
        if annulling.results_since(player, form.start).filter(seats__user=moderator).exists():
            messages.warning(request, _("Another moderator decides on your own matches."))
        return redirect("moderation:case", player.pk)

    return form_page(request, "annul_since", form, act, player=player)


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
        cases.close(moderator, player, note, last_read=_shown(request).report)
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
    shown = _shown(request)
    if request.method != "POST" and shown.sanction is not None:
        try:
            sanctioning.require_undecided(moderator, player, kind, shown)
        except Outdated as refusal:
            messages.warning(request, refusal.message)
            return redirect("moderation:case", player.pk)
    reports = Report.objects.open().filter(case__player=player)
    categories = set(reports.values_list("category", flat=True))
    # Where the reports differ, a guess could give the player the wrong reason.
    stock = min(categories) if len(categories) == 1 else ""
    initial = {"hours": "24", "stock": stock, "close": kind in wording.ON_A_PLAYER}
    form = forms.SanctionForm(kind, posted(request), closable=bool(categories), initial=initial)

    def act() -> HttpResponse:
        reason = form.reason_for(player)
        given = sanctioning.impose(
            moderator,
            player,
            kind,
            reason,
            until=form.until,
            match=match,
            message=message,
            shown=shown,
        )
        done = _("%(name)s: %(sanction)s.") % {"name": given.player, "sanction": given}
        messages.success(request, done)
        if form.cleaned_data.get("close"):
            return _close(request, moderator, player, reason)
        return redirect("moderation:case", player.pk)

    said = message if message and _is_reported(player, message.pk) else None
    context = {"player": player, "action": wording.ACTIONS[kind], "match": match, "said": said}
    page = form_page(request, "sanction", form, act, **context)
    return _logged(page, moderator, player, quotes=said is not None)


@for_moderators
def undo(request: HttpRequest, moderator: User, number: int) -> HttpResponse:
    given = get_object_or_404(Sanction, pk=number)
    player = _player(moderator, given.player_id)
    form = forms.UndoForm(posted(request))

    def act() -> HttpResponse:
        sanctioning.undo(moderator, given, form.cleaned_data["reason"])
        messages.success(request, _("It has been undone."))
        return redirect("moderation:case", player.pk)

    readable = [given.message_id] if _is_reported(player, given.message_id) else []
    page = form_page(request, "undo", form, act, player=player, sanction=given, readable=readable)
    return _logged(page, moderator, player, quotes=bool(readable))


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
    reports = dossier.behind(given)
    context = {"player": given.player, "sanction": given, "reports": reports}
    # An appeal against the hiding of a message is a case about that message.
    page = form_page(request, "answer", form, act, readable=[given.message_id], **context)
    quotes = given.message_id is not None or any(chat for _report, chat in reports)
    return _logged(page, moderator, given.player, quotes=quotes)
