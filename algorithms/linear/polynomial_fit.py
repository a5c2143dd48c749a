"""Exact polynomial least squares. A polynomial is its coefficients, the constant one first."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import zip_longest
from numbers import Integral
from random import Random

from algorithms.losses import squared_error
from algorithms.tables import Real, mean

HIGHEST_DEGREE = 30


def polynomial_value(coefficients: Sequence[Real], x: Real) -> Real:
    """Return sum_j coefficients[j] x^j, by Horner's rule."""
    value: Real = 0
    for coefficient in reversed(coefficients):
        value = value * x + coefficient
    return value


def polynomial_error(coefficients: Sequence[Real], sample: Iterable[tuple[Real, Real]]) -> Real:
    """Return (1/n) sum_i (y_i - p(x_i))^2."""
    return mean([squared_error(polynomial_value(coefficients, x), y) for x, y in sample])


def fit_polynomial(sample: Iterable[tuple[Real, Real]], degree: int) -> list[Fraction]:
    """Return the degree + 1 coefficients of a p that minimizes sum_i (y_i - p(x_i))^2.

    p = sum_j <y, u_j>/<u_j, u_j> u_j, for polynomials u_j that are orthogonal on the inputs.
    With at most `degree` distinct inputs there are many minimizers, and p has the lowest degree.
    """
    if not isinstance(degree, Integral) or not 0 <= degree <= HIGHEST_DEGREE:
        raise ValueError(f"the degree is an integer from 0 to {HIGHEST_DEGREE}, not {degree!r}")
    try:
        examples = [(Fraction(x), Fraction(y)) for x, y in sample]
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError("the sample must hold pairs (x, y) of finite numbers") from error
    if not examples:
        raise ValueError("the sample is empty: it needs at least one pair (x, y)")
    fit: list[Fraction] = [Fraction(0)] * (degree + 1)
    u, previous, previous_norm = [Fraction(1)], [Fraction(0)], Fraction(1)
    for _ in range(min(degree + 1, len({x for x, _ in examples}))):
        values = [(x, y, Fraction(polynomial_value(u, x))) for x, y in examples]
        norm = Fraction(sum(v * v for _, _, v in values))
        fit = _plus(fit, sum(y * v for _, y, v in values) / norm, u)
        # u_(j+1) = (x - a) u_j - b u_(j-1) is orthogonal to all the earlier ones.
        a, b = sum(x * v * v for x, _, v in values) / norm, norm / previous_norm
        u, previous, previous_norm = _plus(_plus([Fraction(0), *u], -a, u), -b, previous), u, norm
    return fit


def noisy_sine(
    inputs: Iterable[Real], noise: float = 0.2, seed: int = 0
) -> list[tuple[Real, Fraction]]:
    """Return the pairs (x, sin(x) + N(0, noise^2)), with each y rounded to three decimals."""
    if not 0 <= noise < math.inf:
        raise ValueError(f"the noise is a standard deviation, at least 0 and finite, not {noise}")
    random = Random(seed)
    return [(x, round(Fraction(random.gauss(math.sin(x), noise)), 3)) for x in inputs]


def _plus(p: list[Fraction], factor: Fraction, q: list[Fraction]) -> list[Fraction]:
    return [a + factor * b for a, b in zip_longest(p, q, fillvalue=Fraction(0))]
