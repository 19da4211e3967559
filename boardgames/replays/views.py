from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from boardgames.matches.models import Match, Status
from boardgames.replays import panels, uploading
from boardgames.replays.forms import UploadForm
from boardgames.replays.frames import frame_at
from boardgames.replays.models import Upload
from boardgames.replays.replay import Replay
from boardgames.web import limits
from boardgames.web.pasting import as_sent
from boardgames.web.responses import by_htmx
from games.record_json import MAX_BYTES


@require_safe
@never_cache
def match(request: HttpRequest, code: str) -> HttpResponse:
    match = get_object_or_404(Match, code=code)
    if match.status == Status.OVER:
        return _show(request, Replay.of_match(match))
    if match.status == Status.CANCELLED:
        reason = _("This match never started, so there is nothing to replay.")
    else:
        reason = _("A match can be replayed once it is over.")
    return _no_replay(request, reason, HTTPStatus.CONFLICT, match)


@require_safe
@never_cache
def uploaded(request: HttpRequest, key: str) -> HttpResponse:
    upload = Upload.objects.filter(key=key, expires_at__gt=timezone.now()).first()
    if upload is None:
        reason = _("No record is kept at this address. An upload lasts %(hours)s hours.")
        return _no_replay(request, reason % {"hours": uploading.HOURS_KEPT}, HTTPStatus.NOT_FOUND)
    return _show(request, Replay.of_upload(upload))


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _upload_page(request, UploadForm(), HTTPStatus.OK)
    limits.count_request(request, "uploads")
    form = UploadForm(as_sent(request), request.FILES)
    if not form.is_valid():
        return _upload_page(request, form, HTTPStatus.BAD_REQUEST)
    try:
        return redirect(uploading.keep(form.cleaned_data["record"]))
    except uploading.NoRoom:
        form.add_error(None, _("The site has no room for another upload. Try again in an hour."))
        limits.note_wait(request, 3600)
        return _upload_page(request, form, HTTPStatus.TOO_MANY_REQUESTS)


def _show(request: HttpRequest, replay: Replay) -> HttpResponse:
    if replay.first_event > len(replay.steps):
        reason = _("This record of %(game)s is valid, but it has no deal or move yet.")
        return _no_replay(request, reason % {"game": replay.game.title}, HTTPStatus.OK)
    frame = frame_at(replay, request.GET.get("event", ""), request.GET.get("seat", ""))
    context = {"game": replay.game, "frame": panels.annotate(request, frame)}
    if by_htmx(request):
        return render(request, "replays/step.html", context)
    side = panels.side.draw(request, frame) if frame.replay.match else []
    return render(request, "replays/replay.html", context | {"panels": side})


def _no_replay(
    request: HttpRequest, reason: str, status: HTTPStatus, match: Match | None = None
) -> HttpResponse:
    return render(request, "replays/none.html", {"reason": reason, "match": match}, status=status)


def _upload_page(request: HttpRequest, form: UploadForm, status: HTTPStatus) -> HttpResponse:
    context = {"form": form, "hours": uploading.HOURS_KEPT, "limit": MAX_BYTES}
    return render(request, "replays/upload.html", context, status=status)
