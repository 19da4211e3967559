"""Works out the columns of a player's row from their sanctions."""

from django.db.models import Max
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.matches import calls
from boardgames.moderation.models import Kind
from boardgames.web.transactions import action

COLUMNS = {
    Kind.MUTE: "muted_until",
    Kind.BAR: "barred_until",
    Kind.BAN: "banned_until",
    Kind.UNPAIR: "unpaired_until",
}


def lock(player: User) -> User:
    """The player as they now stand. Their cases and sanctions change one at a time, under this."""
    return User.objects.locked([player.pk])[player.pk]


def derive(player: User, *, reload_pages: bool = True) -> None:
    """Call it on a locked player, after any change to their sanctions."""
    ends = dict(player.sanctions.in_force().order_by().values_list("kind").annotate(Max("until")))
    columns: dict[str, object] = {column: ends.get(kind) for kind, column in COLUMNS.items()}
    columns["must_rename"] = Kind.RENAME in ends
    columns["has_unseen_sanction"] = player.sanctions.unseen().exists()
    for column, value in columns.items():
        setattr(player, column, value)
    if reload_pages:
        player.save(update_fields=list(columns))
    else:
        User.objects.filter(pk=player.pk).update(**columns)
        calls.refresh(player.pk)


def has_news(player: User) -> bool:
    """The column spares everyone else a query. It can outlast a sanction that is cleared away."""
    return player.has_unseen_sanction and player.sanctions.unseen().exists()


@action
def mark_seen(player: User, shown: list[int]) -> None:
    player = lock(player)
    if player.sanctions.filter(pk__in=shown, seen_at=None).update(seen_at=timezone.now()):
        derive(player, reload_pages=False)
