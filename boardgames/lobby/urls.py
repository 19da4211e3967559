from django.urls import path

from boardgames.lobby.pages import block_views, manifest, people_views, queue_views, views

app_name = "lobby"
urlpatterns = [
    path("", views.home, name="home"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("games/<slug:slug>/", views.game_page, name="game"),
    path("games/<slug:slug>/tables/", views.open_table, name="open_table"),
    path("games/<slug:slug>/pairing/", queue_views.enter, name="seek"),
    path("games/<slug:slug>/pairing/nickname/", queue_views.ask_nickname, name="seek_as"),
    path("pairing/<int:seek_id>/", queue_views.wait, name="queue"),
    path("pairing/<int:seek_id>/leave/", queue_views.leave, name="leave_queue"),
    path("tables/", views.all_tables, name="tables"),
    path("next/", views.next_match, name="next"),
    path("online/", people_views.online, name="online"),
    path("bots/", people_views.bots, name="bots"),
    path("players/<str:name>/challenge/", people_views.challenge, name="challenge"),
    path("players/<str:name>/follow/", people_views.follow, {"wanted": True}, name="follow"),
    path("players/<str:name>/unfollow/", people_views.follow, {"wanted": False}, name="unfollow"),
    path("players/<str:name>/block/", block_views.block, {"wanted": True}, name="block"),
    path("players/<str:name>/unblock/", block_views.block, {"wanted": False}, name="unblock"),
    path("blocks/", block_views.blocks, name="blocks"),
    path("matches/<slug:code>/join/", views.join, name="join"),
    path("matches/<slug:code>/add-bot/", views.add_bot, name="add_bot"),
    path("matches/<slug:code>/leave/", views.leave, name="leave"),
    path("matches/<slug:code>/decline/", views.decline, name="decline"),
    path("matches/<slug:code>/rematch/", views.rematch, name="rematch"),
]
