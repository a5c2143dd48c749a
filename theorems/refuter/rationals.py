"""Hypothesis strategies of numbers that shrink as a person would: to 0, 1, 1/2, ..."""

from fractions import Fraction
from functools import lru_cache
from math import ceil, floor, isqrt

from hypothesis import strategies as st

_DENOMINATORS = st.sampled_from([1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 100, 1000])
_REACHES = st.sampled_from([1, 2, 4, 10, 100])
# Hypothesis also draws the integers that it reads in a program's modules, from this size on.
_MINED = 100


@lru_cache(4096)
def integers(low: int, high: int) -> st.SearchStrategy[int]:
    """As `st.integers`, but a seed gives the same ones whatever modules have been imported."""
    if max(-low, high) < _MINED:
        return st.integers(low, high)
    if high <= 0:
        return integers(-high, -low).map(lambda k: -k)
    if low < 0:
        return integers(0, high) | integers(low, 0)
    if low > 0:
        return integers(0, high - low).map(lambda k: low + k)
    base = min(_MINED, isqrt(high) + 1)
    digits = st.tuples(integers(0, high // base), integers(0, base - 1))
    return digits.map(lambda pair: min(high, base * pair[0] + pair[1]))


def draw_rational(
    draw: st.DrawFn, low: Fraction | int | None, high: Fraction | int | None
) -> Fraction:
    """One in the closed interval, mostly with a small numerator and denominator."""
    if low is not None and low == high:
        return Fraction(low)
    denominator, reach = draw(_DENOMINATORS), draw(_REACHES)
    if low is None:
        low = min(0, high or 0) - reach
    if high is None:
        high = max(0, low) + reach
    scale = 1
    while 4 * (high - low) * scale < 1:
        scale *= 10
    denominator *= scale
    while ceil(low * denominator) > floor(high * denominator):
        denominator *= 2
    numerators = integers(ceil(low * denominator), floor(high * denominator))
    return Fraction(draw(numerators), denominator)
