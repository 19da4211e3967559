from django.urls import path

from boardgames.tournaments.pages import actions, exports, views

app_name = "tournaments"
urlpatterns = [
    path("tournaments/", actions.index, name="index"),
    path("tournaments/new/", actions.new, name="new"),
    path("tournaments/<slug:code>/", views.tournament_page, name="tournament"),
    path("tournaments/<slug:code>/screen/", views.screen, name="screen"),
    path("tournaments/<slug:code>/chat/", views.chat, name="chat"),
    path("tournaments/<slug:code>/calendar.ics", views.calendar, name="calendar"),
    path("matches/<slug:code>/tournament/", views.of_match, name="of_match"),
    path("tournaments/<slug:code>/standings.json", exports.standings_json, name="json"),
    path("tournaments/<slug:code>/standings.csv", exports.standings_csv, name="csv"),
    path("tournaments/<slug:code>/join/", actions.join, name="join"),
    path("tournaments/<slug:code>/withdraw/", actions.withdraw, name="withdraw"),
    path("tournaments/<slug:code>/report/", actions.report, name="report"),
    path("tournaments/<slug:code>/edit/", actions.edit, name="edit"),
    path("tournaments/<slug:code>/start/", actions.start, name="start"),
    path("tournaments/<slug:code>/preview/", actions.preview, name="preview"),
    path("tournaments/<slug:code>/entrants/", actions.enter_by_name, name="entrants"),
    path("tournaments/<slug:code>/invite/", actions.invite, name="invite"),
    path("tournaments/<slug:code>/remove/", actions.remove, name="remove"),
    path("tournaments/<slug:code>/swap/", actions.swap, name="swap"),
    path("tournaments/<slug:code>/board/", actions.board, name="board"),
    path("tournaments/<slug:code>/result/", actions.result, name="result"),
    path("tournaments/<slug:code>/end/", actions.end, name="end"),
    path("tournaments/<slug:code>/cancel/", actions.cancel, name="cancel"),
    path("tournaments/<slug:code>/again/", actions.again, name="again"),
]
