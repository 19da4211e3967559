"""What the site is made of: apps, middleware, templates, static files and languages."""

from pathlib import Path

from games.settings import INSTALLED_APPS as _GAMES

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

INSTALLED_APPS = [
    "boardgames.operations",
    "boardgames.backups",
    "boardgames.schedule",
    "boardgames.accounts",
    "boardgames.tokens",
    "boardgames.audit",
    "boardgames.matches",
    "boardgames.ratings",
    "boardgames.notifications",
    "boardgames.lobby",
    "boardgames.chat",
    "boardgames.bots",
    "boardgames.history",
    "boardgames.learning",
    "boardgames.replays",
    "boardgames.reviews",
    # The lobby shows its panels in this order.
    "boardgames.tournaments",
    "boardgames.club",
    "boardgames.puzzles",
    "boardgames.insights",
    "boardgames.analysis",
    "boardgames.editor",
    "boardgames.moderation",
    "boardgames.privacy",
    "boardgames.administration",
    "boardgames.api",
    *_GAMES,
    "allauth",
    "boardgames.accounts.addresses_app.AddressesConfig",
    "allauth.mfa",
    "channels",
    "csp",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "boardgames.operations.serving.compression.CompressionMiddleware",
    "csp.middleware.CSPMiddleware",
    "boardgames.api.gate.json_only",
    "boardgames.operations.outages.OutageMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "boardgames.api.gate.past_the_pages",
    "boardgames.web.pasting.mend_links",
    "boardgames.web.pasting.clean_fields",
    "boardgames.web.repeats.RepeatsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "boardgames.web.limits.LimitsMiddleware",
    "boardgames.web.middleware.htmx_redirects",
    "boardgames.accounts.middleware.RenewalMiddleware",
    "boardgames.moderation.pages.browsers.GuestSanctionsMiddleware",
    "boardgames.moderation.middleware.StandingMiddleware",
    "boardgames.accounts.middleware.PreferencesMiddleware",
    "boardgames.club.middleware.MembersOnlyMiddleware",
    "boardgames.accounts.middleware.GuestMiddleware",
    "boardgames.accounts.middleware.ReauthenticationMiddleware",
    "boardgames.administration.middleware.AdminInputMiddleware",
    "boardgames.notifications.middleware.ReaderMiddleware",
]
# Two explicit tables, which stand above the apps that they name.
MATCH_FOLLOWERS = "boardgames.followers.FOLLOWERS"
GUEST_MERGE = "boardgames.privacy.merging.merge"

ROOT_URLCONF = "boardgames.urls"
ASGI_APPLICATION = "boardgames.asgi.application"

# With no loaders named, Django keeps each compiled template in its cached loader.
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["boardgames.web.form_keys"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "boardgames.accounts.context.visitor",
            ],
        },
    },
    # Boards are drawn twice for every move, and Jinja draws them faster.
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "NAME": "boards",
        "OPTIONS": {"environment": "boardgames.web.jinja.environment"},
    },
]
FORM_RENDERER = "boardgames.web.fields.Renderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français"), ("de", "Deutsch")]
LOCALE_PATHS = [_PACKAGE / "locale"]
TIME_ZONE = "UTC"
