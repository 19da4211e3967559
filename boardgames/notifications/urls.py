from django.urls import path

from boardgames.notifications import views

app_name = "notifications"
urlpatterns = [
    path("notifications/", views.notices, name="list"),
    path("notifications/bell/", views.bell, name="bell"),
    path("notifications/mail/", views.switch_mail, name="switch_mail"),
    path("notifications/unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]
