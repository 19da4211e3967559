"""Taking a name away, keeping others from it, choosing another, and giving it back."""

import secrets
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts import names
from boardgames.accounts.models import FOR_GOOD, User
from boardgames.moderation import standing
from boardgames.moderation.models import Kind, RetiredName, Sanction
from boardgames.web.refusals import Outdated
from boardgames.web.transactions import action


def take_name(sanction: Sanction) -> None:
    player = sanction.player
    if player.must_rename:
        raise Outdated(_("This player already has to choose a new name."), code="already_done")
    sanction.quote, sanction.folded_name = player.username, player.folded_name
    sanction.until = FOR_GOOD
    while True:
        with suppress(ValidationError):  # It is taken.
            _rename(player, f"Player-{secrets.randbelow(900_000) + 100_000}")
            return


def retire_name(sanction: Sanction) -> None:
    """A removed name stays taken for good, and a banned one for as long as the ban."""
    if sanction.kind in (Kind.RENAME, Kind.BAN) and sanction.until:
        digest = names.digest(sanction.quote or sanction.player.username)
        RetiredName.objects.create(digest=digest, until=sanction.until, sanction=sanction)


def free_name(sanction: Sanction) -> None:
    RetiredName.objects.filter(sanction=sanction).delete()


def is_retired(name: str) -> bool:
    return RetiredName.objects.filter(digest=names.digest(name), until__gt=timezone.now()).exists()


def give_name_back(sanction: Sanction) -> None:
    try:
        _rename(sanction.player, sanction.quote)
    except ValidationError:
        raise Outdated(
            _("Someone else now has that name, so it cannot be given back."), code="name_taken"
        ) from None


@action
def choose_name(player: User, name: str) -> None:
    """Raises ValidationError for a name that cannot be had."""
    player = standing.lock(player)
    if not player.must_rename:
        return
    removed = player.sanctions.standing().filter(kind=Kind.RENAME)
    if names.skeleton(name) in {names.skeleton(sanction.quote) for sanction in removed}:
        raise ValidationError(
            _("That is too similar to the name that was removed. Choose another.")
        )
    player.username = names.tidy(name)
    names.validate_spelling(player.username)
    player.validate_name()
    player.save(update_fields=["username"])
    removed.in_force().update(until=timezone.now(), seen_at=timezone.now())
    standing.derive(player)


def _rename(player: User, name: str) -> None:
    player.username = name
    player.save(update_fields=["username"])
