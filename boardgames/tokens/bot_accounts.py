"""Making a bot account, and giving it a token. `privacy.deleting` deletes one."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from boardgames.accounts import names, restrictions
from boardgames.accounts.models import User
from boardgames.tokens import granting, issuing
from boardgames.web import limits
from boardgames.web.refusals import Invalid, NotAllowed, Outdated
from boardgames.web.transactions import action

MOST_BOTS = 10


@action
def make(owner: User, name: str) -> tuple[User, str]:
    """The bot, and the secret of its token."""
    owner = granting.lock_entitled(owner)
    if refusal := restrictions.on_play(owner):
        raise NotAllowed(f"{refusal} {_('A barred player cannot make a bot.')}", code="barred")
    if owner.bots.named(name).exists():
        raise Invalid(_("You already have a bot of that name."), code="bad_name")
    if owner.bots.count() >= MOST_BOTS:
        refusal = _("You can have at most %(most)d bots. Delete one first.")
        raise Outdated(refusal % {"most": MOST_BOTS}, code="most_bots")
    if names.is_reserved(name, for_bot=True):
        refusal = _(
            "That name could be mistaken for one of the site’s own bots, its staff or a deleted"
            " player. Try one like %(name)s."
        )
        raise Invalid(refusal % {"name": "clever-bot"}, code="bad_name")
    bot = User(username=names.tidy(name), is_bot=True, owner=owner)
    bot.set_unusable_password()
    try:
        names.validate_spelling(bot.username)
        bot.validate_name()
        bot.save()
    except ValidationError as error:
        raise Invalid(error.messages[0], code="bad_name") from None
    limits.count("new_bots", owner.pk)
    return bot, issuing.issue(bot, "")


@action
def replace_token(owner: User, number: int) -> tuple[User, str]:
    """A bot has one token, so the new one ends the old."""
    owner = granting.lock_entitled(owner)
    User.objects.locked([own(owner, number).pk])  # Its key is above its owner's.
    bot = own(owner, number)
    if bot.is_shut_out:
        raise NotAllowed(
            _("This bot is banned or deactivated, so it cannot have a token."), code="banned"
        )
    limits.count("new_tokens", owner.pk)
    issuing.end(bot.tokens.all())
    return bot, issuing.issue(bot, "")


def own(owner: User, number: int) -> User:
    if bot := owner.bots.filter(pk=number).first():
        return bot
    raise Outdated(_("You have no such bot. It may have been deleted."), code="no_such_bot")
