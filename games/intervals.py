"""How far a share that was counted may lie from the true one."""

from math import sqrt
from statistics import NormalDist

_AT_95_PERCENT = NormalDist().inv_cdf(0.975)


def wilson(hits: float, tries: int, errors: float = _AT_95_PERCENT) -> tuple[float, float]:
    """Wilson's interval, so many standard errors wide on each side."""
    centre, scale = hits + errors**2 / 2, tries + errors**2
    spread = errors * sqrt(hits * (tries - hits) / tries + errors**2 / 4)
    return max(0, (centre - spread) / scale), min(1, (centre + spread) / scale)
