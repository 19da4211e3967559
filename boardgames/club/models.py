from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from boardgames.accounts.models import User


class LastSeen(models.Model):
    """When a member's latest visit ended. The visits themselves are soon forgotten."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="last_seen")
    at = models.DateTimeField(null=True, blank=True)
    hidden = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.user_id} at {self.at}"


class News(models.Model):
    title = models.CharField(_("title"), max_length=100)
    text = models.TextField(_("text"), max_length=5000)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        ordering = ["-created_at", "-pk"]
        verbose_name_plural = "news"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("club:news_item", args=[self.pk])


class Dismissal(models.Model):
    """A member has put a piece of news out of their lobby."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    news = models.ForeignKey(News, models.CASCADE, related_name="dismissals")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "news"], name="one_dismissal")]

    def __str__(self) -> str:
        return f"{self.user_id} dismissed {self.news_id}"
