from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from boardgames.accounts.models import User
from boardgames.notifications.models import Reader, Topic
from boardgames.notifications.push import devices
from boardgames.web import limits
from boardgames.web.refusals import Refusal, TooMany


def section(request: HttpRequest, player: User) -> dict[str, object]:
    """For `notifications/push.html`."""
    device, off = devices.of_browser(request), Reader.of(player.pk).topics_off
    return {
        "push_key": devices.site_key().public,
        "device": device,
        "has_devices": bool(device) or player.devices.exists(),
        "topics": [(topic, topic not in off) for topic in Topic],
    }


def _back() -> HttpResponse:
    return redirect(f"{reverse('notifications:list')}#push")


@require_POST
@login_required(redirect_field_name=None)
def turn_on(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    sent = [request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth")]
    try:
        device = devices.add(request.user, *sent)
    except Refusal as refusal:
        if isinstance(refusal, TooMany):
            limits.note_wait(request, refusal.retry_after)
        context = {"refusal": refusal}
        return render(request, "notifications/push_refused.html", context, status=refusal.status)
    messages.success(request, _("This device now gets your notifications."))
    response = _back()
    devices.remember(request, response, device)
    return response


@require_POST
@login_required(redirect_field_name=None)
def turn_off(request: HttpRequest) -> HttpResponse:
    devices.forget_browser(request)
    messages.success(request, _("This device gets no notifications."))
    return _back()


@require_POST
@login_required(redirect_field_name=None)
def choose_topics(request: HttpRequest) -> HttpResponse:
    limits.count_request(request, "choices", request.user.pk)
    wanted = {topic.lower() for topic in request.POST.getlist("topic")}
    off = [topic for topic in Topic.values if topic not in wanted]
    Reader.objects.update_or_create(user=request.user, defaults={"topics_off": off})
    messages.success(request, _("Your choices are saved."))
    return _back()


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, since a worker rules only the addresses below its own."""
    kind = "text/javascript; charset=utf-8"
    return render(request, "notifications/service-worker.js", content_type=kind)
