"""Small binary classes on samples long enough to bring a VC bound below 1."""

from fractions import Fraction
from math import isqrt

from hypothesis import strategies as st

from theorems.evaluation import families
from theorems.evaluation.world import Sample, World
from theorems.library.extremal import scales
from theorems.library.worlds import coin, coin_class, coin_loss_class, rival_losses, table, world

_levels = scales.among("1/2 9/10 1/10")


def _telling_deviation(n: int, traces: int) -> Fraction:
    """About where 8 S exp(-n eps^2/8) falls below 1."""
    return Fraction(isqrt(8 * (3 + traces.bit_length()) * 7_000 // n), 100)


@st.composite
def coin_classes(draw: st.DrawFn) -> World:
    n, p = 8 + draw(scales.log_uniform(7)), draw(scales.probabilities)
    least = _telling_deviation(n, 1) * draw(st.sampled_from([1, 1, 1, 0]))
    return coin_class(n, p, eps=scales.just_below(draw(scales.deviations(n, p, least))))


@st.composite
def threshold_classes(draw: st.DrawFn) -> World:
    """On two atoms, of which one is rare."""
    n, p = draw(st.integers(32, 64)), draw(scales.rare_probabilities)
    eps = scales.just_below(draw(scales.deviations(n, p, _telling_deviation(n, 3))))
    return world(Sample(("Z",), coin(p)), F=families.thresholds(2), n=n, eps=eps)


@st.composite
def two_coin_samples(draw: st.DrawFn) -> World:
    n, atoms = draw(scales.log_uniform(4)), coin(draw(scales.probabilities))
    eps = Fraction(draw(st.integers((n + 1) // 2, n)), n)
    return world(Sample(("Z",), atoms), Sample(("W",), atoms), f=table({1: 1}), n=n, eps=eps)


@st.composite
def confidence_levels(draw: st.DrawFn) -> World:
    n = 32 * draw(scales.log_uniform(4))
    return coin_class(n, draw(scales.probabilities), delta=draw(_levels), d=3)


@st.composite
def short_rivalries(draw: st.DrawFn) -> World:
    return rival_losses(draw(scales.log_uniform(5)), draw(scales.probabilities), d=1)


@st.composite
def signed_constants(draw: st.DrawFn) -> World:
    """Nearly all the signs must agree, so that a short sample is enough."""
    n = draw(st.integers(6, 9))
    return coin_class(n, 1, eps=Fraction(draw(st.integers(385, 399)), 100), B=1)


@st.composite
def _fair_sizes(draw: st.DrawFn) -> tuple[int, Fraction, Fraction]:
    """Too short for Pollard's bound to say anything, and long enough to catch a sharper one."""
    n = draw(st.integers(8, 16))
    return n, scales.HALF, scales.just_below(draw(scales.deviations(n, scales.HALF)))


def bounded_classes() -> st.SearchStrategy[World]:
    return _fair_sizes().map(lambda size: coin_class(*size[:2], eps=size[2], B=1))


def bounded_losses() -> st.SearchStrategy[World]:
    return _fair_sizes().map(lambda size: coin_loss_class(*size))
