"""Where allauth asks the site about names and mail."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from boardgames.accounts import guests, names
from boardgames.accounts.models import Policy, User
from boardgames.accounts.recovery import former_names
from boardgames.accounts.redirects import way_back
from boardgames.web import limits
from boardgames.web.fields import validate_domain
from boardgames.web.refusals import TooMany

logger = logging.getLogger(__name__)

LINKS = {"activate_url", "password_reset_url", "signup_url"}
CONFIRMATION_SENT = "account/messages/email_confirmation_sent.txt"


def mail_failed(request: HttpRequest) -> bool:
    """Whether the last mail that this request should have sent did not go."""
    return getattr(request, "account_mail_failed", False)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": _("That name and password do not match. Check both."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = names.tidy(username)
        names.validate_spelling(name)
        if not shallow:
            guest = guests.guest_of(self.request) if self.request else None
            User(pk=guest.pk if guest else None, username=name).validate_name()
        return name

    def clean_email(self, email: str) -> str:
        validate_domain(email.rpartition("@")[2])
        return email

    def new_user(self, request: HttpRequest) -> User:
        """A guest who signs up stays the same player, and so keeps everything."""
        guest = guests.guest_of(request)
        player = User.objects.get(pk=guest.pk) if guest else User()
        player.is_guest = False
        return player

    def login(self, request: HttpRequest, user: User) -> None:
        guest = guests.guest_of(request)
        if guest and guest.pk != user.pk:
            guests.merge(guest, user)
        super().login(request, user)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Guesses count against one password, so a new one lifts the lock, whoever sets it."""
        # allauth has no public hook. Its own key holds the Host header, so each port or alias would
        # get fresh tries: see `test_wrong_passwords_are_counted_together_under_every_host_name`.
        name = credentials.get("username", "")
        player = User.objects.named(name).first() or next(iter(former_names.holders_of(name)), None)
        return f"{player.pk} {player.password}" if player else f"name {names.fold(name)}"

    def set_password(self, user: User, password: str) -> None:
        """allauth saves the whole row, which would undo a ban given during the slow hashing."""
        user.set_password(password)
        user.save(update_fields=["password"])

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:home")

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # allauth cannot parse it.
            return False

    def format_email_subject(self, subject: str) -> str:
        return f"[{Policy.current().name}] {subject}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        site = settings.SITE_URL or self.request.build_absolute_uri("/").removesuffix("/")
        # allauth takes its links from the request, whose port or name may be a proxy's or an alias.
        links = {key: site + urlsplit(context[key]).path for key in LINKS & context.keys()}
        if "password_reset_url" in links:
            links["password_reset_url"] += way_back(self.request)
        context = {**context, **links, "site_name": Policy.current().name, "site_url": site}
        self.request.account_mail_failed = True
        if settings.MAIL_ENABLED:
            try:
                super().send_mail(template_prefix, email, context)
            except (
                OSError,
                ValueError,
            ) as error:  # smtplib's errors, and an unwritable address.
                logger.warning("The mail server did not take an account mail: %s", error)
            else:
                self.request.account_mail_failed = False

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        """allauth's own limit says nothing, and counts a mail that failed."""
        address = emailconfirmation.email_address.email
        try:
            limits.count("confirmation_mails", address)
        except TooMany as refusal:
            self.request.account_mail_failed = True
            self.request.account_mail_wait = refusal.retry_after
            return
        super().send_confirmation_mail(request, emailconfirmation, signup)
        if mail_failed(self.request):
            limits.forget("confirmation_mails", address)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if message_template != CONFIRMATION_SENT or not mail_failed(request):
            super().add_message(request, level, message_template, *args, **kwargs)
        elif wait := getattr(request, "account_mail_wait", 0):
            text = _(
                "A mail went to this address a moment ago, so no other was sent. "
                "Look in your spam folder, or ask again in %(minutes)d minutes."
            )
            messages.warning(request, text % {"minutes": wait // 60})
        elif settings.MAIL_ENABLED:
            messages.warning(
                request,
                _(
                    "Your address is saved, but the mail to confirm it could not be sent. "
                    "Ask for it again later, from your account page."
                ),
            )
