"""95% confidence intervals. SciPy has both, but is a large install for two functions."""

from collections.abc import Callable
from math import cos, lgamma, log, pi, sin, sqrt, tan

import numpy as np

_TAIL = 0.025
_HALVINGS = 45


def mean_margin(samples: int) -> float:
    """Student's t over the root of `samples`: times the standard deviation, half of the mean's interval."""
    freedom = min(samples - 1, 2000)  # beyond which t changes by less than 0.1%
    angle = _solve(lambda angle: _within_t(angle, freedom), 1 - 2 * _TAIL, upper=pi / 2)
    return sqrt(freedom) * tan(angle) / sqrt(samples)


def binomial_interval(count: int, total: int) -> tuple[float, float]:
    """Clopper and Pearson's exact interval for a share."""
    return _lowest_share(count, total), 1 - _lowest_share(total - count, total)


def _lowest_share(count: int, total: int) -> float:
    if count == 0:
        return 0.0
    counts = np.arange(count, total + 1)
    log_ways = lgamma(total + 1) - np.array([lgamma(k + 1) + lgamma(total - k + 1) for k in counts])

    def chance_of_as_many(share: float) -> float:
        return float(np.exp(log_ways + counts * log(share) + (total - counts) * log(1 - share)).sum())

    return _solve(chance_of_as_many, _TAIL, upper=1)


def _within_t(angle: float, freedom: int) -> float:
    """The chance that |t| < sqrt(freedom) tan(angle): Abramowitz and Stegun, 26.7.3 and 26.7.4."""
    is_odd = freedom % 2
    total, term = 0.0, cos(angle) if is_odd else 1.0
    for power in range(is_odd, freedom - 1, 2):
        total += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + sin(angle) * total) * 2 / pi if is_odd else sin(angle) * total


def _solve(rising: Callable[[float], float], value: float, *, upper: float) -> float:
    lower = 0.0
    for _ in range(_HALVINGS):
        middle = (lower + upper) / 2
        lower, upper = (middle, upper) if rising(middle) < value else (lower, middle)
    return (lower + upper) / 2
