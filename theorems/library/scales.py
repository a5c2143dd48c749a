"""The sizes, probabilities and thresholds from which the families are built."""

from fractions import Fraction
from functools import cache
from math import floor

from hypothesis import strategies as st

HALF = Fraction(1, 2)


@cache
def among(values: str) -> st.SearchStrategy[Fraction]:
    return st.sampled_from([Fraction(value) for value in values.split()])


probabilities = among("1/2 1/4 1/10 3/4 1/3 1/20 9/10 1/100")


rare_probabilities = among("1/10 1/4 1/20 1/8 1/100")


offsets = among("0 0 -1 1/2 3")


widths = among("1 1 2 1/2 4 16")


@st.composite
def log_uniform(draw: st.DrawFn, octaves: int) -> int:
    """An integer below 2^octaves, as likely to have any number of bits."""
    return (draw(st.integers(8, 15)) << draw(st.integers(0, octaves - 1))) // 8


def just_below(value: Fraction) -> Fraction:
    """The largest short decimal below a positive value."""
    step = Fraction(1, 1000)
    while value < 10 * step:
        step /= 10
    return (-floor(-value / step) - 1) * step


@st.composite
def deviations(draw: st.DrawFn, n: int, p: Fraction, least: Fraction = Fraction(0)) -> Fraction:
    """A value k/n - p that a coin's frequency can exceed its mean by, or a number just below it.

    It is above `least` whenever there is such a value.
    """
    first = min(n, floor(n * (p + least)) + 1)
    k = n - (n - first) * draw(st.sampled_from([0, 0, 0, *range(1, 33)])) // 32
    on_lattice = Fraction(k, n) - p
    return just_below(on_lattice) if draw(st.booleans()) else on_lattice
