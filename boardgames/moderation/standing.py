"""Works out the columns of a player's row from their sanctions."""

from django.db.models import Max, Q
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.matches import calls
from boardgames.moderation.models import Kind, Sanction, SanctionQuerySet
from boardgames.web.transactions import action

COLUMNS = {
    Kind.MUTE: "muted_until",
    Kind.BAR: "barred_until",
    Kind.BAN: "banned_until",
    Kind.UNPAIR: "unpaired_until",
}
_SHARED_WITH_BOTS = (Kind.BAR, Kind.BAN)


def lock(player: User) -> User:
    """The player as they now stand. Their cases and sanctions change one at a time, under this."""
    return User.objects.locked([player.pk])[player.pk]


def derive(player: User, *, reload_pages: bool = True) -> None:
    """Call it on a locked player, after any change to their sanctions. Their bots follow."""
    binding = Q(player=player)
    if player.owner_id:
        binding |= Q(player=player.owner_id, kind__in=_SHARED_WITH_BOTS)
    in_force = Sanction.objects.in_force().filter(binding)
    ends = dict(in_force.order_by().values_list("kind").annotate(Max("until")))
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
    for bot in User.objects.locked(player.bots.values_list("pk", flat=True)).values():
        derive(bot, reload_pages=reload_pages)


def answered_for_by(person: User) -> SanctionQuerySet:
    """The sanctions that a person reads and may appeal: their own, and their bots'."""
    return Sanction.objects.filter(
        player__in=[person.pk, *person.bots.values_list("pk", flat=True)]
    )


def has_news(player: User) -> bool:
    """The column spares everyone else a query. It can outlast a sanction that is cleared away."""
    return player.has_unseen_sanction and player.sanctions.unseen().exists()


@action
def mark_seen(player: User, shown: list[int]) -> None:
    player = lock(player)
    User.objects.locked(player.bots.values_list("pk", flat=True))
    if answered_for_by(player).filter(pk__in=shown, seen_at=None).update(seen_at=timezone.now()):
        derive(player, reload_pages=False)
