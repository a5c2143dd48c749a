"""Classification losses. A margin loss is a function of t = y * score, with y in {-1, 1}."""

import math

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
