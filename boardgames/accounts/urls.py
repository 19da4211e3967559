from allauth.mfa.totp.views import activate_totp
from django.urls import include, path
from django.views.decorators.cache import never_cache

from boardgames.accounts import two_factor, views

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
    path("2fa/authenticate/", two_factor.ask_for_code, name="mfa_authenticate"),
    path("2fa/totp/activate/", never_cache(activate_totp), name="mfa_activate_totp"),
    path("", include("allauth.urls")),
]
