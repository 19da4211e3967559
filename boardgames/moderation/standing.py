"""Works out the columns of a player's row from their sanctions."""

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.moderation.models import Kind

COLUMNS = {
    Kind.MUTE: "muted_until",
    Kind.BAR: "barred_until",
    Kind.BAN: "banned_until",
    Kind.UNPAIR: "unpaired_until",
}


def lock(player: User) -> User:
    """The player as they now stand. Their cases and sanctions change one at a time, under this."""
    return User.objects.select_for_update(no_key=True).get(pk=player.pk)


def derive(player: User, *, reload_pages: bool = True) -> None:
    """Call it on a locked player, after any change to their sanctions."""
    ends = dict(player.sanctions.in_force().order_by().values_list("kind").annotate(Max("until")))
    columns: dict[str, object] = {column: ends.get(kind) for kind, column in COLUMNS.items()}
    columns["must_rename"] = Kind.RENAME in ends
    if Kind.MUTE not in ends and player.sanctions.unseen().exists():
        columns["muted_until"] = timezone.now()  # See `has_news`.
    for column, value in columns.items():
        setattr(player, column, value)
    if reload_pages:
        player.save(update_fields=list(columns))
    else:
        User.objects.filter(pk=player.pk).update(**columns)


def has_news(player: User) -> bool:
    """Whether a sanction waits to be read.

    Such a one leaves a mute on the player's row, if only one that is already over, so that
    everyone else's pages need no query to find out.
    """
    if player.muted_until is None:
        return False
    if player.sanctions.unseen().exists():
        return True
    if player.muted_until <= timezone.now():
        User.objects.filter(pk=player.pk, muted_until=player.muted_until).update(muted_until=None)
    return False


@transaction.atomic
def mark_seen(player: User, shown: list[int]) -> None:
    player = lock(player)
    if player.sanctions.filter(pk__in=shown, seen_at=None).update(seen_at=timezone.now()):
        derive(player, reload_pages=False)
