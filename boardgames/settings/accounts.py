"""Signing up and logging in."""

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["boardgames.moderation.backends.AuthenticationBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lobby:home"

PASSWORD_HASHERS = ["boardgames.accounts.hashers.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60

ACCOUNT_ADAPTER = "boardgames.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "add_email": "boardgames.accounts.forms.AddEmailForm",
    "change_password": "boardgames.accounts.forms.ChangePasswordForm",
    "login": "boardgames.accounts.forms.LoginForm",
    "reauthenticate": "boardgames.accounts.forms.ReauthenticateForm",
    "reset_password": "boardgames.accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "boardgames.accounts.forms.ResetPasswordKeyForm",
    "signup": "boardgames.accounts.forms.SignupForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
# Guests log in and sign up too. The site's own views send other players away.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "boardgames.accounts.recovery.tokens.ResetTokenGenerator"
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]

ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_VERIFICATION = "optional"
# Sign-up accepts an address in use: a refusal would tell a stranger who plays here.
ACCOUNT_PREVENT_ENUMERATION = "strict"

MFA_ADAPTER = "boardgames.accounts.two_factor.Adapter"
MFA_FORMS = {"activate_totp": "boardgames.accounts.two_factor.ActivateForm"}
# Two-factor login needs no address: many sites send no mail.
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_TOLERANCE = 1  # A code from 30 seconds either side, for slow fingers and clocks.
