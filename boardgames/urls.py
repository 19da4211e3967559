from django.contrib import admin
from django.urls import include, path

from boardgames.administration.public_views import SignupView

urlpatterns = [
    path("", include("boardgames.lobby.urls")),
    path("", include("boardgames.matches.urls")),
    path("", include("boardgames.chat.urls")),
    path("", include("boardgames.bots.urls")),
    path("", include("boardgames.privacy.urls")),
    path("", include("boardgames.history.urls")),
    path("", include("boardgames.ratings.urls")),
    path("", include("boardgames.notifications.urls")),
    path("", include("boardgames.learning.urls")),
    path("", include("boardgames.replays.urls")),
    path("", include("boardgames.reviews.urls")),
    path("", include("boardgames.puzzles.urls")),
    path("", include("boardgames.insights.urls")),
    path("", include("boardgames.analysis.urls")),
    path("", include("boardgames.editor.urls")),
    path("", include("boardgames.tournaments.urls")),
    path("", include("boardgames.moderation.urls")),
    path("", include("boardgames.operations.urls")),
    path("", include("boardgames.administration.urls")),
    path("", include("boardgames.club.urls")),
    path("", include("boardgames.api.urls")),
    path("", include("boardgames.tokens.urls")),
    # Before allauth's own view of that path. It checks who may sign up.
    path("accounts/signup/", SignupView.as_view(), name="account_signup"),
    path("accounts/", include("boardgames.accounts.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "boardgames.operations.views.bad_request"
