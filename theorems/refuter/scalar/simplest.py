"""The simplest rationals near a number."""

import math
from fractions import Fraction
from functools import lru_cache


def complexity(value: Fraction) -> tuple[int, int, bool]:
    """Orders rationals as 0, 1, -1, 2, -2, 1/2, 3, ..."""
    return abs(value.numerator) + 2 * value.denominator, value.denominator, value < 0


SMALL = sorted({Fraction(p, q) for p in range(-12, 13) for q in range(1, 11)}, key=complexity)


def simplest_between(low: Fraction | float, high: Fraction | float) -> Fraction:
    """The rational of least numerator and denominator in a closed interval."""
    if low <= 0 <= high:
        return Fraction(0)
    if high < 0:
        return -simplest_between(-high, -low)
    (a, b), (c, d) = low.as_integer_ratio(), high.as_integer_ratio()
    p, q, p_before, q_before = 1, 0, 0, 1
    while True:
        whole, rest = divmod(a, b)
        if not rest or (whole + 1) * d <= c:
            whole += bool(rest)
            return Fraction(whole * p + p_before, whole * q + q_before)
        p, q, p_before, q_before = whole * p + p_before, whole * q + q_before, p, q
        a, b, c, d = d, c - whole * d, b, rest


@lru_cache(maxsize=4096)
def meant(x: float) -> Fraction:
    """The rational that a float stands for: 1/3 for 0.3333333333333333."""
    if x == int(x) or abs(x) < 1e-15:
        return Fraction(repr(x))
    return simplest_between(math.nextafter(x, -math.inf), math.nextafter(x, math.inf))


def rounded(x: float, error: float) -> float:
    """The simplest rational within `error` of x."""
    return float(simplest_between(x - error, x + error)) if math.isfinite(abs(x) + error) else x
