"""Losses. A margin loss is a function of t = y * score, with y in {-1, 1}."""

import math
from collections.abc import Sequence
from fractions import Fraction

from algorithms.tables import Real, require_number


def sign(t: Real) -> int:
    """Return 1 if t >= 0, else -1. In particular sign(0) = 1."""
    require_number(t, "the score")
    return 1 if t >= 0 else -1


def zero_one_loss(prediction: object, label: object) -> int:
    """Return 1{prediction != label}."""
    return int(prediction != label)


def hinge_loss(t: Real) -> Real:
    """Return max(0, 1 - t)."""
    require_number(t, "the margin")
    return max(1 - t, 0)


def square_loss(t: Real) -> Real:
    """Return (1 - t)^2."""
    require_number(t, "the margin")
    return (1 - t) * (1 - t)


def exponential_loss(t: Real) -> float:
    """Return exp(-t), which is inf beyond the range of floats."""
    require_number(t, "the margin")
    try:
        return math.exp(-t)
    except OverflowError:
        return math.inf if t < 0 else 0.0


def logistic_loss(t: Real) -> float:
    """Return log(1 + exp(-t)), as max(0, -t) + log(1 + exp(-|t|)) so that nothing overflows."""
    return max(0, -t) + math.log1p(exponential_loss(max(t, -t)))


def squared_error(prediction: Real, target: Real) -> Real:
    """Return (target - prediction)^2."""
    error = absolute_error(prediction, target)
    return error * error


def squared_norm_error(prediction: Sequence[Real], target: Sequence[Real]) -> Real:
    """Return sum_j (target[j] - prediction[j])^2, for two points of R^q."""
    if len(prediction) != len(target):
        raise ValueError(
            f"the prediction has {len(prediction)} coordinates, but the target has {len(target)}"
        )
    return sum(map(squared_error, prediction, target))


def absolute_error(prediction: Real, target: Real) -> Real:
    """Return |target - prediction|."""
    residual = target - prediction
    require_number(residual, "the residual")
    return max(residual, -residual)


def insensitive_loss(prediction: Real, target: Real, eps: Real) -> Real:
    """Return max(|target - prediction| - eps, 0)."""
    if not eps >= 0:
        raise ValueError(f"eps must be at least 0, not {eps}")
    return max(absolute_error(prediction, target) - eps, 0)


def log_loss(mass: Real) -> float:
    """Return -log q, where q is the mass or density given to the outcome. It is inf at q = 0."""
    if not mass >= 0:
        raise ValueError(f"a mass or density must be at least 0, not {mass}")
    if mass == 0:
        return math.inf
    if isinstance(mass, Fraction):  # the likelihood of a long sample is too small for a float
        return math.log(mass.denominator) - math.log(mass.numerator)
    return -math.log(mass)
