from django.urls import path

from boardgames.tokens import views

app_name = "tokens"

urlpatterns = [
    path("accounts/tokens/", views.tokens, name="tokens"),
    path("accounts/tokens/<int:number>/revoke/", views.revoke, name="revoke"),
    path("accounts/bots/", views.bots, name="bots"),
    path("accounts/bots/<int:number>/token/", views.replace_token, name="replace_token"),
]
