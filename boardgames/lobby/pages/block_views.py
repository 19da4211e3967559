"""The pages for blocking players."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from boardgames.accounts.models import Block, User
from boardgames.accounts.redirects import own_path
from boardgames.lobby import blocking
from boardgames.web.refusals import Refusal
from boardgames.web.responses import by_htmx, private


@require_safe
@login_required
def blocks(request: HttpRequest) -> HttpResponse:
    own = Block.objects.filter(blocker=request.user.pk or 0).select_related("blocked")
    context = {"blocks": own.order_by("blocked__folded_name"), "limit": blocking.MAX_BLOCKED}
    return private(render(request, "lobby/blocks.html", context))


@require_POST
def block(request: HttpRequest, name: str, *, wanted: bool) -> HttpResponse:
    player = get_object_or_404(User.objects.named(name))
    if not isinstance(request.user, User):
        return redirect_to_login(player.get_absolute_url())
    try:
        (blocking.block if wanted else blocking.unblock)(request.user, player)
    except Refusal as refusal:
        context = {"player": player, "refusal": refusal}
        return render(request, "lobby/refused.html", context, status=refusal.status)
    if by_htmx(request):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    done = (
        _("You have blocked %(name)s. They are not told.")
        if wanted
        else _("You unblocked %(name)s.")
    )
    messages.success(request, done % {"name": player})
    if back := own_path(request.POST.get("next", "")):
        return redirect(back)
    return redirect(player if player.is_active else "lobby:blocks")
