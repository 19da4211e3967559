from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from boardgames.accounts.models import User
from boardgames.notifications import letters, mailing, reading
from boardgames.notifications.models import Notification, Reader
from boardgames.notifications.push import views as push
from boardgames.web.paging import page_of

PAGE_SIZE = 30


@require_safe
@never_cache
@login_required
def notices(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    user_id = request.user.pk
    own = Notification.objects.filter(user=user_id).still_true()
    own = own.select_related("match__host", "sender")
    own = own.prefetch_related("match__seats__user")
    page = page_of(request, own.order_by("-pk"), PAGE_SIZE)
    for notice in page:
        if notice.match:
            notice.match.seated = list(notice.match.seats.all())
    reading.mark_read(user_id, Notification.objects.filter(pk__in=[notice.pk for notice in page]))
    context: dict[str, object] = {"page": page, "mail_enabled": settings.MAIL_ENABLED}
    context |= push.section(request, request.user)
    if settings.MAIL_ENABLED:
        context |= {"address": mailing.address_of(user_id), "reader": Reader.of(user_id)}
    return render(request, "notifications/list.html", context)


@require_safe
@never_cache
def bell(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return JsonResponse(reading.bell(request.user.pk))


@require_POST
@login_required(redirect_field_name=None)
def switch_mail(request: HttpRequest) -> HttpResponse:
    wanted = request.POST.get("mail") == "on"
    Reader.objects.update_or_create(user=request.user, defaults={"wants_mail": wanted})
    messages.success(request, _("Mail is turned on.") if wanted else _("Mail is turned off."))
    return redirect("notifications:list")


@csrf_exempt  # RFC 8058: a mail provider posts here with no cookie. The token is the proof.
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    user_id = letters.user_id_in(token)
    player = User.objects.filter(pk=user_id).first() if user_id else None
    if player and request.method == "POST":
        Reader.objects.update_or_create(user=player, defaults={"wants_mail": False})
    context = {"reader": Reader.of(player.pk) if player else None}
    status = HTTPStatus.OK if player else HTTPStatus.NOT_FOUND
    return render(request, "notifications/unsubscribe.html", context, status=status)
