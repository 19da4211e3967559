from django.urls import include, path, re_path
from django.views.decorators.cache import never_cache

from boardgames.accounts import two_factor, views
from boardgames.accounts.recovery.views import ConfirmEmailView, NewPasswordView

own_pages = [
    path("", views.home, name="home"),
    path("preferences/", views.preferences, name="preferences"),
    path("logout/everywhere/", views.log_out_everywhere, name="log_out_everywhere"),
    path("guest/<int:number>/<slug:key>/", views.come_back, name="come_back"),
]

urlpatterns = [
    path("", include((own_pages, "accounts"))),
    # These stand before allauth's views of the same paths, whose names they go by.
    path("login/", views.LoginView.as_view(), name="account_login"),
    path("email/", views.EmailView.as_view(), name="account_email"),
    path("password/reset/", views.PasswordResetView.as_view(), name="account_reset_password"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        NewPasswordView.as_view(),
        name="account_reset_password_from_key",
    ),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        ConfirmEmailView.as_view(),
        name="account_confirm_email",
    ),
    path("2fa/authenticate/", two_factor.ask_for_code, name="mfa_authenticate"),
    path(
        "2fa/totp/activate/",
        never_cache(two_factor.ActivateView.as_view()),
        name="mfa_activate_totp",
    ),
    path("", include("allauth.urls")),
]
