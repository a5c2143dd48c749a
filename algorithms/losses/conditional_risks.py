"""The risk of a score at one point x, where p = P(Y = 1 given X = x), and its minimizers."""

import math
from collections.abc import Callable
from fractions import Fraction

from algorithms.losses import exponential_loss, hinge_loss, logistic_loss, sign, square_loss
from algorithms.tables import Real, require_number

MarginLoss = Callable[[Real], Real]

_SMALLEST_STEP = 2.0**-40
_LARGEST_SCORE = 2.0**60


def conditional_risk(loss: MarginLoss, t: Real, p: Real) -> Real:
    """Return C(t, p) = p loss(t) + (1 - p) loss(-t), where 0 * inf is 0."""
    _require_probability(p)
    require_number(t, "the score")
    return sum(weight * loss(margin) for weight, margin in [(p, t), (1 - p, -t)] if weight != 0)


def hinge_minimizer(p: Real) -> int:
    """Return sign(2p - 1), where the conditional hinge risk takes its minimum 2 min(p, 1 - p)."""
    _require_probability(p)
    return sign(2 * p - 1)


def conditional_minimizer(loss: MarginLoss, p: Real) -> Real:
    """Return argmin_t C(t, p) for a convex margin loss; +-inf if the infimum is not attained.

    hinge_loss: sign(2p - 1)    exponential_loss: log(p/(1 - p))/2
    square_loss: 2p - 1         logistic_loss: log(p/(1 - p))

    Any other loss is searched in floats. The search ends where floats show no further descent,
    so it may give a large finite score for an infimum that is not attained.
    """
    _require_probability(p)
    if loss is hinge_loss:
        return hinge_minimizer(p)
    if loss is square_loss:
        return 2 * p - 1
    if loss is exponential_loss:
        return _log_odds(p) / 2
    if loss is logistic_loss:
        return _log_odds(p)
    return _descend(lambda t: conditional_risk(loss, t, p))


def _log_odds(p: Real) -> float:
    """Return log(p/(1 - p)), with its sign kept near 1/2 and no overflow near 0 or 1."""
    if 2 * p < 1:
        return -_log_odds(1 - Fraction(p))
    if p == 1:
        return math.inf
    odds = Fraction(p) / (1 - Fraction(p))
    if odds < 2:
        return math.log1p(odds - 1)
    return math.log(odds.numerator) - math.log(odds.denominator)


def _descend(convex: Callable[[float], Real]) -> float:
    """Minimize a convex function: move and double the step if that descends, else halve it.

    When neither t - step nor t + step is lower than t, convexity puts a minimizer between them.
    """

    def height(t: float) -> Real:
        try:
            value = convex(t)
        except OverflowError:
            return math.inf
        require_number(value, f"the conditional risk at {t}")
        return value

    t, step = 0.0, 1.0
    while step > _SMALLEST_STEP:
        # Ties go to the first, so t moves only on a strict descent.
        lowest = min(t, t + step, t - step, key=height)
        t, step = lowest, (step / 2 if lowest == t else 2 * step)
        if abs(t) > _LARGEST_SCORE:
            return math.copysign(math.inf, t)
    if height(t) == math.inf:
        raise ValueError("the conditional risk is infinite wherever the search looked")
    return t


def _require_probability(p: Real) -> None:
    if not 0 <= p <= 1:
        raise ValueError(f"p must be a probability in [0, 1], not {p}")
