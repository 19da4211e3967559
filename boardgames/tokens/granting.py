"""Who may have another token, and how many."""

from django.utils.translation import gettext as _

from boardgames.accounts.models import Policy, User
from boardgames.tokens import issuing
from boardgames.web import limits
from boardgames.web.refusals import NotAllowed, Outdated
from boardgames.web.transactions import action

MOST_TOKENS = 20


@action
def grant(person: User, name: str, *, read_only: bool = False) -> str:
    """The secret of a new token of the person's own."""
    person = lock_entitled(person)
    if person.tokens.count() >= MOST_TOKENS:
        refusal = _("You can have at most %(most)d tokens. Revoke one first.")
        raise Outdated(refusal % {"most": MOST_TOKENS}, code="most_tokens")
    limits.count("new_tokens", person.pk)
    return issuing.issue(person, name, read_only=read_only)


def lock_entitled(person: User) -> User:
    """The person as they now stand, so that no token slips past a ban or a new password."""
    if person.is_guest or person.is_bot:
        raise NotAllowed(
            _("Only a person with an account can have tokens and bots. A guest cannot."),
            code="account_needed",
        )
    if not Policy.current().api_allowed:
        raise NotAllowed(_("Programs are switched off on this site."), code="api_off")
    present = User.objects.locked([person.pk])[person.pk]
    if present.is_banned:
        raise NotAllowed(_("Your account is banned."), code="banned")
    if present.get_session_auth_hash() != person.get_session_auth_hash():
        raise NotAllowed(_("You have been logged out. Log in again."), code="logged_out")
    return present
