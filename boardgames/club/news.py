"""What administrators tell the members."""

from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from boardgames.accounts.models import User
from boardgames.audit import log
from boardgames.club.models import Dismissal, News
from boardgames.notifications.kinds import Kind, register
from boardgames.notifications.models import Notification, Topic
from boardgames.notifications.notifying import notify_all
from boardgames.web.refusals import Outdated
from boardgames.web.transactions import action, in_batches

_IN_THE_LOBBY_FOR = timedelta(days=30)

_PUBLISHED = log.action("news", _("Published news"))
_EDITED = log.action("news-edited", _("Edited news"))
_DELETED = log.action("news-deleted", _("Deleted news"))


def _words(notice: Notification) -> str:
    title = News.objects.filter(pk=int(notice.key)).values_list("title", flat=True).first()
    return gettext("News: %(title)s") % {"title": title or ""}


NEWS = register(
    Kind(
        "news",
        _words,
        path=lambda notice: reverse("club:news_item", args=[notice.key]),
        topic=Topic.MESSAGE,
    )
)


def for_the_lobby(member: User) -> QuerySet[News]:
    recent = News.objects.filter(created_at__gt=timezone.now() - _IN_THE_LOBBY_FOR)
    return recent.exclude(dismissals__user=member)


@action
def save(actor: User, news: News) -> None:
    is_new = news.pk is None
    if is_new:
        news.save()
    elif not News.objects.filter(pk=news.pk).update(title=news.title, text=news.text):
        raise Outdated(gettext("That news has been deleted."), code="news_deleted")
    log.record(actor, _PUBLISHED if is_new else _EDITED, subject=f"#{news.pk}")


def tell_members(actor: User, news: News) -> None:
    """Each is told once, however often this is asked."""
    members = User.objects.members().exclude(pk=actor.pk)
    welcome = members.exclude(banned_until__gt=timezone.now())
    in_batches(welcome, lambda keys: notify_all(keys, NEWS, str(news.pk), {}))


@action
def delete(actor: User, number: int) -> None:
    if News.objects.filter(pk=number).delete()[0]:
        Notification.objects.filter(kind=NEWS.code, key=str(number)).delete()
        log.record(actor, _DELETED, subject=f"#{number}")


@action
def dismiss(member: User, number: int) -> None:
    if news := News.objects.select_for_update(no_key=True).filter(pk=number).first():
        Dismissal.objects.get_or_create(user=member, news=news)
