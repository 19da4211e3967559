"""A moderator's lists: the queue of cases, the appeals and the log."""

from datetime import datetime
from typing import Any

from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from boardgames.accounts.models import FOR_GOOD, User
from boardgames.audit.log import LABELS, describe
from boardgames.audit.models import Entry
from boardgames.moderation import logged, powers, staff
from boardgames.moderation.models import Appeal, Case, Category, Kind, Report
from boardgames.moderation.pages import forms
from boardgames.moderation.pages.responses import for_moderators
from boardgames.moderation.templatetags.moderation import waiting_count
from boardgames.web.paging import Page, page_of
from boardgames.web.refusals import Refusal
from boardgames.web.searching import Found

PAGE_SIZE = 30


def _page(request: HttpRequest, rows: QuerySet[Any] | Found) -> Page:
    return page_of(request, rows, PAGE_SIZE)


def _show(request: HttpRequest, moderator: User, tab: str, **context: object) -> HttpResponse:
    counts = {
        "cases": staff.waiting_cases(moderator).count(),
        "appeals": staff.waiting_appeals(moderator).count(),
    }
    return render(request, f"moderation/{tab}.html", {"tab": tab, "counts": counts, **context})


@for_moderators
def waiting(request: HttpRequest, moderator: User) -> HttpResponse:
    return JsonResponse(waiting_count(moderator))


@for_moderators
def queue(request: HttpRequest, moderator: User) -> HttpResponse:
    form = forms.FindForm(request.GET)
    found = None
    if form.is_valid() and (name := form.cleaned_data["name"]):
        if player := User.objects.named(name).first():
            return redirect("moderation:case", player.pk)
        players = User.objects.filter(deleted_at=None).order_by("folded_name")
        found = page_of(request, Found(players, name, "username"), PAGE_SIZE, "found")
    brief = Prefetch("reports", Report.objects.only("case", "category"))
    cases = (
        staff.waiting_cases(moderator)
        .select_related("player", "claimed_by")
        .prefetch_related(brief)
    )
    page = _page(request, cases.order_by("-severity", "opened_at", "pk"))
    rows = [(case, _categories(case)) for case in page]
    return _show(request, moderator, "queue", form=form, found=found, page=page, rows=rows)


def _categories(case: Case) -> list[Category]:
    named = {report.category for report in case.reports.all()}
    return [category for category in Category if category in named]


@for_moderators
def appeals(request: HttpRequest, moderator: User) -> HttpResponse:
    page = _page(request, staff.waiting_appeals(moderator).select_related("sanction__player"))
    rows = [(appeal, _obstacle(moderator, appeal)) for appeal in page]
    return _show(request, moderator, "appeals", page=page, rows=rows)


def _obstacle(moderator: User, appeal: Appeal) -> str:
    try:
        powers.require_appeal_judge(moderator, appeal.sanction)
    except Refusal as refusal:
        return refusal.message
    return ""


@for_moderators
def log(request: HttpRequest, moderator: User) -> HttpResponse:
    form = forms.LogForm(request.GET)
    beyond = powers.out_of_reach(moderator)
    entries = Entry.objects.exclude(player__in=beyond, action__in=logged.ABOUT_CASES)
    entries = entries.filter(_fitting(form.cleaned_data)) if form.is_valid() else entries.none()
    entries = entries.select_related("actor", "player").order_by("-pk")
    words = form.cleaned_data.get("text")
    page = _page(request, Found(entries, words, "reason", "subject") if words else entries)
    rows = [_described(entry) for entry in page]
    return _show(request, moderator, "log", form=form, page=page, rows=rows)


def _fitting(asked: dict[str, Any]) -> Q:
    exact = {"actor": asked["moderator"], "player": asked["player"], "action": asked["action"]}
    return Q(**{column: value for column, value in exact.items() if value})


def _described(entry: Entry) -> dict[str, object]:
    until = datetime.fromisoformat(entry.details["until"]) if "until" in entry.details else None
    subject, reason = describe(entry)
    return {
        "entry": entry,
        "subject": subject,
        "reason": reason,
        "label": LABELS.get(entry.action, entry.action),
        "kind": dict(Kind.choices).get(entry.details.get("kind"), ""),
        "until": until,
        "for_good": until == FOR_GOOD,
    }
