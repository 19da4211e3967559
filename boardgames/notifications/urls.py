from django.urls import path

from boardgames.notifications import views
from boardgames.notifications.push import views as push

app_name = "notifications"
urlpatterns = [
    path("notifications/", views.notices, name="list"),
    path("notifications/bell/", views.bell, name="bell"),
    path("notifications/mail/", views.switch_mail, name="switch_mail"),
    path("notifications/push/on/", push.turn_on, name="push_on"),
    path("notifications/push/off/", push.turn_off, name="push_off"),
    path("notifications/push/topics/", push.choose_topics, name="push_topics"),
    path("service-worker.js", push.service_worker, name="service_worker"),
    path("notifications/unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]
