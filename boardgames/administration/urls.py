from django.urls import path

from boardgames.administration import public_views, views

app_name = "administration"
urlpatterns = [
    path("administration/", views.overview, name="overview"),
    path("administration/settings/", views.settings, name="settings"),
    path("administration/invitations/", views.invite, name="invitations"),
    path("administration/invitations/<slug:key>/revoke/", views.revoke, name="revoke"),
    path("administration/players/<str:name>/", views.player, name="player"),
    path("conduct/", public_views.conduct, name="conduct"),
    path("invitation/<slug:key>/", public_views.invited, name="invited"),
]
