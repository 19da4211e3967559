"""A limit that is counted in one number, for rates at which `web.limits` would keep a long list."""

import math
import time

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _

from boardgames.web.refusals import TooMany


def count(action: str, key: int | str) -> None:
    """Count one use, or raise `TooMany`. The count starts afresh with each period of the clock."""
    most, seconds = settings.LIMITS[action]
    period, gone = divmod(time.time(), seconds)
    name = f"{action}:{key}:{period:.0f}"
    try:
        used = cache.incr(name)
    except ValueError:
        used = 1 if cache.add(name, 1, 2 * seconds) else 2
    if used > most:
        raise TooMany(
            _("That was tried too often in a short time. Try again later."),
            code=f"too_many_{action}",
            retry_after=math.ceil(seconds - gone),
        )
