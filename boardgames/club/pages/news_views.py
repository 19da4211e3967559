from http import HTTPStatus

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from boardgames.accounts import membership
from boardgames.accounts.models import User
from boardgames.administration.views import for_administrators, get_or_post
from boardgames.club import news
from boardgames.club.models import News
from boardgames.moderation.pages.responses import for_those_who, posted
from boardgames.notifications import reading
from boardgames.web import limits
from boardgames.web.paging import page_of

_NEWS_A_PAGE = 10


class NewsForm(forms.ModelForm):  # type: ignore[type-arg]
    notify = forms.BooleanField(label=_("Notify every member"), required=False)

    class Meta:
        model = News
        fields = ("title", "text")
        widgets = {"text": forms.Textarea({"rows": 8})}
        help_texts = {"text": _("Plain text. A web address becomes a link.")}

    def clean_title(self) -> str:
        """It goes into mail headers."""
        return " ".join(self.cleaned_data["title"].split())


@require_safe
def all_news(request: HttpRequest) -> HttpResponse:
    return render(
        request, "club/news.html", {"page": page_of(request, News.objects.all(), _NEWS_A_PAGE)}
    )


@require_safe
def one(request: HttpRequest, number: int) -> HttpResponse:
    item = get_object_or_404(News, pk=number)
    if isinstance(reader := request.user, User):
        reading.mark_read(reader.pk, reader.notifications.filter(kind=news.NEWS.code, key=number))
    return render(request, "club/news.html", {"page": [item], "only": item})


@require_POST
@for_those_who(membership.is_member)
def dismiss(request: HttpRequest, member: User, number: int) -> HttpResponse:
    limits.count_request(request, "choices", member.pk)
    news.dismiss(member, number)
    return redirect("lobby:home")


@get_or_post
@for_administrators
def write(request: HttpRequest, actor: User, number: int | None = None) -> HttpResponse:
    item = News() if number is None else get_object_or_404(News, pk=number)
    form = NewsForm(posted(request), instance=item)
    if not form.is_valid():
        status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
        return render(request, "club/write_news.html", {"form": form}, status=status)
    news.save(actor, item)
    if form.cleaned_data["notify"]:
        news.tell_members(actor, item)
    messages.success(request, _("The news is published."))
    return redirect(item)


@require_POST
@for_administrators
def delete(request: HttpRequest, actor: User, number: int) -> HttpResponse:
    news.delete(actor, number)
    messages.success(request, _("That news has been deleted."))
    return redirect("club:news")
