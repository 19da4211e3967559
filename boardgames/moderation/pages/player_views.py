"""The pages of any player: reporting, their own standing, appealing and a new name."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.accounts.redirects import own_path
from boardgames.chat import rooms
from boardgames.moderation import appealing, powers, renaming, reporting, standing
from boardgames.moderation.models import TEXT_LENGTH, Kind
from boardgames.moderation.pages import forms
from boardgames.moderation.pages.responses import for_players, form_page, posted
from boardgames.web.refusals import Invalid


@for_players
def report(request: HttpRequest, reporter: User) -> HttpResponse:
    try:
        subject = _subject(request, reporter)
    except Invalid as refusal:
        context = {"refusal": refusal, "comment": request.POST.get("comment", "")[:TEXT_LENGTH]}
        return render(request, "moderation/refused.html", context, status=refusal.status)
    form = forms.ReportForm(subject, posted(request))
    table = None if "player" in request.GET else subject.match
    room = rooms.find(subject.message.room) if subject.message else None
    back = room.page_url if room else (table or subject.players[0]).get_absolute_url()

    def act() -> HttpResponse:
        given = form.cleaned_data
        reporting.report(reporter, form.reported, given["category"], form.subject, given["comment"])
        _acknowledge(request, form.reported)
        return redirect(back)

    unheard = [one for one in subject.players if powers.is_sole_administrator(one)]
    return form_page(request, "report", form, act, subject=subject, back=back, unheard=unheard)


def _acknowledge(request: HttpRequest, reported: User) -> None:
    if powers.is_sole_administrator(reported):
        waits = _(
            "%(name)s is this site’s only administrator, and cannot read your report. "
            "It is kept until there is a second administrator, who can."
        )
        messages.warning(request, waits % {"name": reported.username})
    else:
        messages.success(request, _("Thank you. You will hear when a moderator has looked at it."))


def _subject(request: HttpRequest, reporter: User) -> reporting.Subject:
    address = forms.SubjectForm(request.GET)
    named = address.cleaned_data if address.is_valid() else {}
    if named.get("message"):
        return reporting.about_message(reporter, named["message"])
    if named.get("match"):
        return reporting.about_match(reporter, named["match"])
    if named.get("player"):
        return reporting.about_player(reporter, _present_name(request) or named["player"])
    raise Invalid(
        _("To make a report, choose Report on a player’s page, a match or a message."),
        code="no_subject",
    )


def _present_name(request: HttpRequest) -> str | None:
    """That of the player for whom the form was drawn, who may have changed it since."""
    key = request.POST.get("player", "")
    if not (key.isdecimal() and len(key) < 10):
        return None
    return User.objects.filter(pk=int(key)).values_list("username", flat=True).first()


@for_players
def own_standing(request: HttpRequest, player: User) -> HttpResponse:
    return standing_page(request, player)


def standing_page(request: HttpRequest, player: User, status: int = 200) -> HttpResponse:
    sanctions = list(standing.answered_for_by(player).select_related("appeal", "match", "player"))
    sanctions.sort(key=lambda sanction: (sanction.seen_at is not None, not sanction.in_force))
    unseen = [sanction.pk for sanction in sanctions if sanction.seen_at is None]
    onward = "next" in request.GET and _onward(request)
    context = {
        "sanctions": [one for one in sanctions if one.counts_against or one.pk in unseen],
        "annulments": [one for one in sanctions if not (one.counts_against or one.pk in unseen)],
        "unseen": unseen,
        "onward": onward,
    }
    response = render(request, "moderation/standing.html", context, status=status)
    if unseen:
        standing.mark_seen(player, unseen)
    add_never_cache_headers(response)
    return response


def _onward(request: HttpRequest) -> str:
    return own_path(request.GET.get("next", "")) or reverse("lobby:home")


@for_players
def appeal(request: HttpRequest, player: User, number: int) -> HttpResponse:
    sanction = get_object_or_404(standing.answered_for_by(player), pk=number)
    form = forms.AppealForm(posted(request))

    def act() -> HttpResponse:
        appealing.appeal(sanction, form.cleaned_data["text"])
        messages.success(request, _("Your appeal has been sent. The answer will appear here."))
        return redirect("moderation:standing")

    return form_page(request, "appeal", form, act, sanction=sanction)


@for_players
def rename(request: HttpRequest, player: User) -> HttpResponse:
    if number := request.GET.get("bot"):
        bots = {str(bot.pk): bot for bot in player.bots.all()}
        if number not in bots:
            raise Http404
        player = bots[number]
    if not player.must_rename:
        return redirect(_onward(request))
    form = forms.RenameForm(posted(request))

    def act() -> HttpResponse:
        try:
            renaming.choose_name(player, form.cleaned_data["name"])
        except ValidationError as refusal:
            raise Invalid(refusal.messages[0], code="bad_name") from None
        if player.is_bot:
            messages.success(request, _("Your bot has its new name."))
            return redirect("tokens:bots")
        messages.success(request, _("Your name has been changed. Use the new one to log in."))
        return redirect(_onward(request))

    sanction = player.sanctions.in_force().filter(kind=Kind.RENAME).first()
    return form_page(request, "rename", form, act, sanction=sanction)
