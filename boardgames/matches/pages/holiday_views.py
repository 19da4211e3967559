from http import HTTPStatus

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from boardgames.accounts.models import User
from boardgames.matches import holidays
from boardgames.web import limits
from boardgames.web.paging import Excerpt
from boardgames.web.refusals import Refusal

_MATCHES_SHOWN = 20


class HolidayForm(forms.Form):
    days = forms.IntegerField(label=_("Days"), min_value=0, max_value=holidays.DAYS_A_YEAR)


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def holiday(request: HttpRequest) -> HttpResponse:
    player = request.user
    assert isinstance(player, User)
    form = HolidayForm(request.POST if request.method == "POST" else None)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    if form.is_valid():
        limits.count_request(request, "choices", player.pk)
        try:
            holidays.take(player, days := form.cleaned_data["days"])
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            status = refusal.status
        else:
            done = _("Enjoy your holiday.") if days else _("Welcome back. Your clocks are running.")
            messages.success(request, done)
            return redirect("matches:holiday")
    context = {
        "form": form,
        "holiday": holidays.current(player),
        "days_left": holidays.days_left(player),
        "days_a_year": holidays.DAYS_A_YEAR,
        "in_tournament": holidays.plays_in_a_tournament(player),
        "going_on": Excerpt(holidays.matches_that_go_on(player).with_players(), _MATCHES_SHOWN),
    }
    return render(request, "matches/holiday.html", context, status=status)
