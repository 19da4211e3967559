from django.urls import include, path

from boardgames.accounts import views

own_pages = [
    path("", views.home, name="home"),
    path("preferences/", views.preferences, name="preferences"),
    path("guest/<int:number>/<slug:key>/", views.come_back, name="come_back"),
]

urlpatterns = [
    path("", include((own_pages, "accounts"))),
    # These stand before allauth's views of the same paths, whose names they go by.
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("login/", views.LoginView.as_view(), name="account_login"),
    path("email/", views.EmailView.as_view(), name="account_email"),
    path("password/reset/", views.PasswordResetView.as_view(), name="account_reset_password"),
    path("", include("allauth.urls")),
]
