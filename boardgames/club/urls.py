from django.urls import path

from boardgames.club.pages import member_views, news_views, room

app_name = "club"
urlpatterns = [
    path("players/", member_views.member_list, name="members"),
    path(
        "accounts/last-seen/hide/", member_views.last_seen, {"hidden": True}, name="hide_last_seen"
    ),
    path(
        "accounts/last-seen/show/", member_views.last_seen, {"hidden": False}, name="show_last_seen"
    ),
    path("news/", news_views.all_news, name="news"),
    path("news/<int:number>/", news_views.one, name="news_item"),
    path("news/<int:number>/dismiss/", news_views.dismiss, name="dismiss_news"),
    path("administration/news/", news_views.write, name="write_news"),
    path("administration/news/<int:number>/", news_views.write, name="edit_news"),
    path("administration/news/<int:number>/delete/", news_views.delete, name="delete_news"),
    path("chat/", room.page, name="chat_page"),
    path("chat/messages/", room.chat, name="chat"),
]
