"""A Hypothesis strategy of rationals that shrinks as a person would: to 0, 1, 1/2, ..."""

from fractions import Fraction
from math import ceil, floor

from hypothesis import strategies as st

_DENOMINATORS = st.sampled_from([1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 100, 1000])
_REACHES = st.sampled_from([1, 2, 4, 10, 100])


def rationals(
    low: Fraction | int | None = None, high: Fraction | int | None = None
) -> st.SearchStrategy[Fraction]:
    """Rationals in the closed interval, mostly with small numerators and denominators."""
    if low is not None and high is not None:
        if low > high:
            raise ValueError(f"no number lies between {low} and {high}")
        if low == high:
            return st.just(Fraction(low))
    return _rationals(low, high)


@st.composite
def _rationals(
    draw: st.DrawFn, low: Fraction | int | None, high: Fraction | int | None
) -> Fraction:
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
    numerators = st.integers(ceil(low * denominator), floor(high * denominator))
    return Fraction(draw(numerators), denominator)
