"""Signing up and logging in."""

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lobby:home"
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
