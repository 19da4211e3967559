from django.urls import path

from boardgames.moderation.pages import case_views, list_views, player_views

app_name = "moderation"
urlpatterns = [
    path("report/", player_views.report, name="report"),
    path("standing/", player_views.own_standing, name="standing"),
    path("standing/<int:number>/appeal/", player_views.appeal, name="appeal"),
    path("standing/name/", player_views.rename, name="rename"),
    path("moderation/", list_views.queue, name="queue"),
    path("moderation/waiting/", list_views.waiting, name="waiting"),
    path("moderation/log/", list_views.log, name="log"),
    path("moderation/appeals/", list_views.appeals, name="appeals"),
    path("moderation/appeals/<int:number>/", case_views.answer, name="answer"),
    path("moderation/players/<int:number>/", case_views.case, name="case"),
    path("moderation/players/<int:number>/claim/", case_views.claim, name="claim"),
    path("moderation/players/<int:number>/close/", case_views.close, name="close"),
    path("moderation/players/<int:number>/matches/", case_views.matches, name="matches"),
    path(
        "moderation/players/<int:number>/annul-since/", case_views.annul_since, name="annul_since"
    ),
    path("moderation/players/<int:number>/<slug:kind>/", case_views.sanction, name="sanction"),
    path("moderation/sanctions/<int:number>/undo/", case_views.undo, name="undo"),
]
