from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from boardgames.accounts import membership
from boardgames.club import members
from boardgames.web import limits
from boardgames.web.paging import page_of
from boardgames.web.responses import private
from boardgames.web.searching import Found

_MEMBERS_A_PAGE = 30


@require_safe
def member_list(request: HttpRequest) -> HttpResponse:
    sought, everyone = request.GET.get("q", ""), members.listed_for(request.user)
    found = Found(everyone, sought, "username") if sought else everyone
    page = page_of(request, found, _MEMBERS_A_PAGE)
    context = {
        "sought": sought,
        "page": page,
        "members": members.described(page, request.user),
        "hides_last_seen": members.hides_last_seen(request.user),
    }
    return private(render(request, "club/members.html", context))


@require_POST
def last_seen(request: HttpRequest, *, hidden: bool) -> HttpResponse:
    if not membership.is_member(request.user):
        return redirect_to_login(reverse("club:members"))
    limits.count_request(request, "choices", request.user.pk)
    members.hide_last_seen(request.user, hidden=hidden)
    if hidden:
        messages.success(request, _("Nobody sees when you were last here."))
    else:
        messages.success(request, _("Members see the day on which you were last here."))
    return redirect("club:members")
