"""A seat's clock as the page shows it."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.matches.pace import DAY, Speed
from boardgames.matches.scene import Scene
from boardgames.matches.timing import holiday_left


@dataclass(frozen=True)
class Dial:
    text: str
    left: str
    """Seconds that it shows. The page counts down from the server's figure, by its own timer."""
    due_in: str
    """Seconds until a live clock runs out; empty while it stands."""
    first_move: str
    """The time in which a first move is due, if one is."""
    deadline: datetime | None
    """When a turn-based move is due."""


def dial(scene: Scene, seat: int) -> Dial | None:
    speed = scene.pace.speed
    if speed == Speed.UNTIMED:
        return None
    ends = scene.clock.deadlines[seat]
    due_in = None if ends is None else max(0.0, ends - scene.now)
    first_move = due_in is not None and not scene.moves_made[seat]
    left = scene.clock.left[seat] if first_move else scene.clock.showing(seat, scene.now)
    if speed == Speed.DAYS:
        deadline = None if due_in is None else timezone.now() + timedelta(seconds=due_in)
        away = holiday_left(scene, seat)
        return Dial(_days(left if due_in is None else max(0, due_in - away)), "", "", "", deadline)
    counting = "" if due_in is None else f"{due_in:.2f}"
    first_move_in = _minutes(due_in or 0) if first_move else ""
    return Dial(_minutes(left), f"{left:.2f}", counting, first_move_in, None)


def holidays(scene: Scene) -> list[tuple[str, datetime]]:
    """Who is away, and until when."""
    ends = {int(seat): datetime.fromtimestamp(at, UTC) for seat, at in scene.paused_until.items()}
    return [(scene.names[seat], end) for seat, end in sorted(ends.items()) if end > timezone.now()]


def _minutes(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"


def _days(seconds: float) -> str:
    if seconds >= 2 * DAY:
        return _("%(count)s d") % {"count": int((seconds + 60) // DAY)}
    if seconds >= 60 * 60:
        return _("%(count)s h") % {"count": int((seconds + 60) // (60 * 60))}
    return _("%(count)s min") % {"count": int(seconds // 60)}
